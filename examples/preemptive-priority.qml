// Preemptive priority
// Emergencies interrupt routine patients, who are resumed later.

Note { id: about; text: "Two doctors treat everybody, for 100 on average. An emergency has\npriority 0 and takes the place of a routine patient, whose treatment\ngoes on later. Emergencies stay 106.7 in all, as if they had the\nclinic to themselves; routine patients stay 289.5."; x: 40; y: 40 }

RandomExponential { id: emergencyGap; mean: 200; x: 40; y: 160 }
RandomExponential { id: routineGap; mean: 100; x: 60; y: 280 }
RandomExponential { id: treatment; mean: 100; x: 650; y: 110 }
Arrive { id: emergencies; color: "#dc2626"; x: 230; y: 160 }
Arrive { id: routine; x: 260; y: 280 }
Set { id: first; attribute: "priority"; value: 0; x: 420; y: 160 }
Set { id: second; attribute: "priority"; value: 1; x: 420; y: 280 }
Queue { id: waitingRoom; criterion: "priority"; x: 610; y: 220 }
Perform { id: doctors; capacity: 2; preemptive: true; criterion: "priority"; x: 840; y: 220 }
Get { id: priority; attribute: "priority"; x: 230; y: 450 }
Decide { id: sort; x: 400; y: 450 }
Leave { id: emergencyExit; x: 590; y: 420 }
Leave { id: routineExit; x: 610; y: 530 }
Statistics { id: sojourn; numParameters: 2; x: 850; y: 440 }
Steering { id: steering; duration: 400000; warmup: "auto"; replications: 10; seed: 1; x: 970; y: 40 }

Pipe { from: emergencies.outlet; to: first.inlet }
Pipe { from: first.outlet; to: waitingRoom.inlet }
Pipe { from: routine.outlet; to: second.inlet }
Pipe { from: second.outlet; to: waitingRoom.inlet }
Pipe { from: waitingRoom.outlet; to: doctors.inlet }
Pipe { from: doctors.outlet; to: priority.inlet }
Pipe { from: priority.outlet; to: sort.inlet }
Pipe { from: sort.outlets[0]; to: emergencyExit.inlet }
Pipe { from: sort.outlets[1]; to: routineExit.inlet }

Wire { from: emergencyGap.measureRandomVariate; to: emergencies.parameterDuration }
Wire { from: routineGap.measureRandomVariate; to: routine.parameterDuration }
Wire { from: treatment.measureRandomVariate; to: doctors.parameterDuration }
Wire { from: priority.measureValue; to: sort.parameterSelectedOutlet }
Wire { from: emergencyExit.measureSojourn; to: sojourn.parameters[0] }
Wire { from: routineExit.measureSojourn; to: sojourn.parameters[1] }
