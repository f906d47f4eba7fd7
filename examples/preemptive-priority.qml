// Preemptive priority
// Emergencies interrupt routine patients, who are resumed later.

Note { id: about; text: "Two doctors treat everybody, for 100 on average. An emergency has\npriority 0 and takes the place of a routine patient, whose treatment\ngoes on later. Emergencies stay 106.7 in all, as if they had the\nclinic to themselves; routine patients stay 289.5." }

RandomExponential { id: emergencyGap; mean: 200 }
RandomExponential { id: routineGap; mean: 100 }
RandomExponential { id: treatment; mean: 100 }
Arrive { id: emergencies; color: "#dc2626" }
Arrive { id: routine }
Set { id: first; attribute: "priority"; value: 0 }
Set { id: second; attribute: "priority"; value: 1 }
Queue { id: waitingRoom; criterion: "priority" }
Perform { id: doctors; capacity: 2; preemptive: true; criterion: "priority" }
Get { id: priority; attribute: "priority" }
Decide { id: sort }
Leave { id: emergencyExit }
Leave { id: routineExit }
Statistics { id: sojourn; numParameters: 2 }
Steering { id: steering; duration: 400000; replications: 10; seed: 1 }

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
