// T turns Steering off at 30. Traced: the arrival of time 30 does not run, and no further replication starts.
// args --replications 3
// expect out.measureNumPassed = 3
// expect replications = 1

Steering { id: run; duration: 100 }
Arrive { id: a; duration: 10 }
Leave { id: out }
Function { id: f; code: "M[0] = P[0] < 30" }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: run.measureCurrentVirtualTime; to: f.parameters[0] }
Wire { from: f.measures[0]; to: run.parameterActive }
