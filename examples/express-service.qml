// Express service
// When more than ten orders wait, the most urgent one is sent out of house.

Note { id: about; text: "The workshop gets more orders than it can do, and takes them by due\ntime. While the backlog is above 10, the Decide turns the head of the\nline, the most urgent order, to an express service. That happens to\n13 % of the orders, 133 in a run."; x: 800; y: 40 }

RandomExponential { id: gap; mean: 100; x: 40; y: 310 }
RandomExponential { id: work; mean: 110; x: 780; y: 200 }
RandomUniform { id: notice; lower: 500; upper: 2000; x: 90; y: 190 }
Function { id: dueTime; numParameters: 0; numRequested: 2; code: "M[0] = P[0] + P[1]"; x: 250; y: 130 }
Function { id: crowded; code: "M[0] = P[0] > 10 ? 1 : 0"; x: 530; y: 210 }
Arrive { id: orders; x: 200; y: 310 }
Set { id: noteDue; attribute: "due"; x: 360; y: 310 }
Queue { id: backlog; criterion: "due"; x: 510; y: 310 }
Decide { id: dispatch; x: 740; y: 310 }
Perform { id: workshop; x: 920; y: 310 }
Leave { id: done; x: 1100; y: 310 }
Leave { id: express; x: 920; y: 440 }
Chart { id: length; clearBetweenReplications: true; x: 400; y: 470 }
Statistics { id: sentOut; cumulative: true; x: 980; y: 560 }
Steering { id: steering; duration: 100000; warmup: "auto"; replications: 10; seed: 1; x: 40; y: 40 }

Pipe { from: orders.outlet; to: noteDue.inlet }
Pipe { from: noteDue.outlet; to: backlog.inlet }
Pipe { from: backlog.outlet; to: dispatch.inlet }
Pipe { from: dispatch.outlets[0]; to: workshop.inlet }
Pipe { from: workshop.outlet; to: done.inlet }
Pipe { from: dispatch.outlets[1]; to: express.inlet }

Wire { from: gap.measureRandomVariate; to: orders.parameterDuration }
Wire { from: work.measureRandomVariate; to: workshop.parameterDuration }
Wire { from: steering.measureCurrentVirtualTime; to: dueTime.parameters[0] }
Wire { from: notice.measureRandomVariate; to: dueTime.parameters[1] }
Wire { from: dueTime.measures[0]; to: noteDue.parameterValue }
Wire { from: backlog.measureLoad; to: crowded.parameters[0] }
Wire { from: crowded.measures[0]; to: dispatch.parameterSelectedOutlet }
Wire { from: backlog.measureLoad; to: length.parameters[0] }
Wire { from: express.measureNumPassed; to: sentOut.parameters[0] }
