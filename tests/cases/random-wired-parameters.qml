// The bounds are read for each draw. Traced: the k-th job lasts exactly k, and EV follows the bounds that are sent.
// expect jobs.rows.v = [1, 2, 3]
// expect means.rows.v = [0, 1, 2, 3]
// expect work.measureExpectedStdDev = 0

Arrive { id: door; duration: 10 }
Perform { id: desk }
Leave { id: exit }
RandomUniform { id: work }
Report { id: jobs }
Report { id: means }
Steering { duration: 30 }

Pipe { from: door.outlet; to: desk.inlet }
Pipe { from: desk.outlet; to: exit.inlet }

Wire { from: door.measureNumPassed; to: work.parameterUpper }
Wire { from: door.measureNumPassed; to: work.parameterLower }
Wire { from: work.measureRandomVariate; to: desk.parameterDuration }
Wire { from: work.measureRandomVariate; to: jobs.parameters[0] }
Wire { from: work.measureExpectedValue; to: means.parameters[0] }
