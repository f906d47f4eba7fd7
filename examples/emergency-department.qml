// Emergency department
// The same doctors serve two steps, and the second step goes first.

Note { id: about; text: "Patients see a doctor, go to the lab, and see a doctor again. Both visits use\none Queue and one Perform, so they share the three doctors. The attribute\nvisit is 0, then 1: it sets the order in the Queue, the time that the\ndoctor takes, and the way on."; x: 40; y: 40 }

RandomExponential { id: gap; mean: 10; x: 40; y: 170 }
Arrive { id: door; x: 40; y: 300 }
Set { id: first; attribute: "visit"; value: 0; x: 210; y: 300 }
Queue { id: waitingRoom; criterion: "visit"; ascending: false; x: 400; y: 300 }
Get { id: visitNow; attribute: "visit"; x: 630; y: 300 }
Function { id: consultation; numParameters: 0; numRequested: 1; code: "M[0] = IF(P[0] == 0, TRIA(10, 15, 26), TRIA(3, 5, 10))"; x: 620; y: 170 }
Perform { id: doctors; capacity: 3; x: 880; y: 300 }
Get { id: visitDone; attribute: "visit"; x: 1070; y: 300 }
Decide { id: next; x: 1260; y: 300 }
Leave { id: home; x: 1430; y: 440 }
Perform { id: lab; capacity: Infinity; duration: 40; x: 1070; y: 470 }
Set { id: second; attribute: "visit"; value: 1; x: 400; y: 470 }
Statistics { id: busy; numParameters: 2; timeAverage: true; x: 1260; y: 590 }
Statistics { id: stay; x: 1310; y: 150 }
Steering { id: steering; duration: 20000; warmup: "auto"; replications: 10; seed: 1; x: 40; y: 470 }

Pipe { from: door.outlet; to: first.inlet }
Pipe { from: first.outlet; to: waitingRoom.inlet }
Pipe { from: waitingRoom.outlet; to: visitNow.inlet }
Pipe { from: visitNow.outlet; to: doctors.inlet }
Pipe { from: doctors.outlet; to: visitDone.inlet }
Pipe { from: visitDone.outlet; to: next.inlet }
Pipe { from: next.outlets[0]; to: lab.inlet }
Pipe { from: lab.outlet; to: second.inlet }
Pipe { from: second.outlet; to: waitingRoom.inlet }
Pipe { from: next.outlets[1]; to: home.inlet }

Wire { from: gap.measureRandomVariate; to: door.parameterDuration }
Wire { from: visitNow.measureValue; to: consultation.parameters[0] }
Wire { from: consultation.measures[0]; to: doctors.parameterDuration }
Wire { from: visitDone.measureValue; to: next.parameterSelectedOutlet }
Wire { from: doctors.measureLoad; to: busy.parameters[0] }
Wire { from: lab.measureLoad; to: busy.parameters[1] }
Wire { from: home.measureSojourn; to: stay.parameters[0] }
