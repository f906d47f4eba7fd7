// Common random numbers
// Two slow servers or one fast one? The same arrivals for both give a sharp answer.

Note { id: about; text: "Both gaps have the same seed, so both systems meet the same customers.\nThe single server's mean wait is longer by 19.3, known here to about\n1; with two seeds far apart it is known to about 20. The Function\nsubtracts the means of each run. Wired to the waits themselves, it\nwould pair one customer's wait with another's, count every update, and\naverage to about 10.6, which is not that difference." }

RandomExponential { id: pairGap; mean: 125; seed: 88 }
RandomExponential { id: singleGap; mean: 125; seed: 88 }
Arrive { id: pairDoor }
Arrive { id: singleDoor }
Queue { id: pairLine }
Queue { id: singleLine }
Perform { id: slowPair; capacity: 2; duration: 200 }
Perform { id: fastSingle; duration: 100 }
Leave { id: exit }
Statistics { id: wait; numParameters: 2 }
Function { id: subtract; numParameters: 2; deferredEvaluation: true; code: "M[0] = P[1] - P[0]" }
SummaryStatistics { id: difference }
Steering { id: steering; duration: 200000; replications: 20; seed: 1 }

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
