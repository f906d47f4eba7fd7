// The job of replication r ends at 4 + 4 r, so the third run has no sojourn. It is left out, with a warning.
// warning sojourn 1 of 3
// expect sojourn.inputs[0].replicationMeans = [4, 8]
// expect sojourn.inputs[0].mean = 6

Arrive { id: door; duration: 100 }
Perform { id: desk }
Leave { id: exit }
Function { id: work; code: "M[0] = 4 + 4 * P[0]" }
Statistics { id: sojourn }
Steering { id: run; duration: 10; replications: 3 }

Pipe { from: door.outlet; to: desk.inlet }
Pipe { from: desk.outlet; to: exit.inlet }

Wire { from: run.measureReplication; to: work.parameters[0] }
Wire { from: work.measures[0]; to: desk.parameterDuration }
Wire { from: exit.measureSojourn; to: sojourn.parameters[0] }
