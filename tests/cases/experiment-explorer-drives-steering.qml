// An Explorer sets editions, replications and duration. Traced: edition 1 has 3 runs of 25, with 3 arrivals.
// expect editions = 2
// expect @0 replications = 2
// expect @0 out.measureNumPassed = 2
// expect replications = 3
// expect out.measureNumPassed = 3

Steering { id: run; duration: 5 }
Explorer { id: e; numMeasures: 3; code: "M = [2, 2, 15]; yield; M = [2, 3, 25]; yield" }
Arrive { id: a; duration: 10 }
Leave { id: out }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: e.measures[0]; to: run.parameterEditions }
Wire { from: e.measures[1]; to: run.parameterReplications }
Wire { from: e.measures[2]; to: run.parameterDuration }
