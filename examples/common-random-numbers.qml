// Common random numbers
// Two slow servers or one fast one? The same arrivals for both give a sharp answer.

Note { id: about; text: "Both gaps have the same seed, so both systems meet the same customers.\nThe single server's mean wait is longer by 19.3, known here to about\n1; with two seeds far apart it is known to about 20. The Function\nsubtracts the means of each run. Wired to the waits themselves, it\nwould pair one customer's wait with another's, count every update, and\naverage to about 10.6, which is not that difference."; x: 40; y: 40 }

RandomExponential { id: pairGap; mean: 125; seed: 88; x: 40; y: 190 }
RandomExponential { id: singleGap; mean: 125; seed: 88; x: 40; y: 330 }
Arrive { id: pairDoor; x: 220; y: 190 }
Arrive { id: singleDoor; x: 210; y: 330 }
Queue { id: pairLine; x: 390; y: 190 }
Queue { id: singleLine; x: 390; y: 330 }
Perform { id: slowPair; capacity: 2; duration: 200; x: 640; y: 190 }
Perform { id: fastSingle; duration: 100; x: 630; y: 330 }
Leave { id: exit; x: 870; y: 260 }
Statistics { id: wait; numParameters: 2; x: 330; y: 500 }
Function { id: subtract; numParameters: 2; deferredEvaluation: true; code: "M[0] = P[1] - P[0]"; x: 610; y: 500 }
SummaryStatistics { id: difference; x: 840; y: 500 }
Steering { id: steering; duration: 200000; warmup: "auto"; replications: 20; seed: 1; x: 900; y: 40 }

Pipe { from: pairDoor.outlet; to: pairLine.inlet }
Pipe { from: pairLine.outlet; to: slowPair.inlet }
Pipe { from: slowPair.outlet; to: exit.inlet }
Pipe { from: singleDoor.outlet; to: singleLine.inlet }
Pipe { from: singleLine.outlet; to: fastSingle.inlet }
Pipe { from: fastSingle.outlet; to: exit.inlet }

Wire { from: pairGap.measureRandomVariate; to: pairDoor.parameterDuration }
Wire { from: singleGap.measureRandomVariate; to: singleDoor.parameterDuration }
Wire { from: pairLine.measureWait; to: wait.parameters[0] }
Wire { from: singleLine.measureWait; to: wait.parameters[1] }
Wire { from: wait.measures[0]; to: subtract.parameters[0] }
Wire { from: wait.measures[1]; to: subtract.parameters[1] }
Wire { from: subtract.measures[0]; to: difference.parameterValue }
