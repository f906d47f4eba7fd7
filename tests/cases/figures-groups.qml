// Traced: every second entity is "b", and waits 1 and 3; the others wait 0, 2 and 4. The Tally sees the class that an
// entity has as it passes, and not that written behind it. Only the second replication has a class 7.
// args --overview
// expect overview.groups.line.a.wait.mean = 2
// expect overview.groups.line.b.wait90.mean = 2.8
// expect overview.groups.waited.b.mean.mean = 2
// expect overview.blocks.waited.p90.mean = 3.6
// expect overview.groups.exit.0.throughput.mean = 0.125
// expect overview.groups.exit.7.throughput.mean = 0.125
// expect overview.groups.exit.7.sojourn.mean = 4.5
// expect ofA.inputs[0].mean = 0.333333333 +- 1e-6
// expect sevens.inputs[0].replicationMeans = [0, 0.25]

Arrive { id: door; duration: 2 }
Set { id: classify; attribute: "type" }
Function { id: class; code: 'M[0] = TIME % 4 ? "b" : "a"' }
Queue { id: line }
Tally { id: waited }
Set { id: rename; attribute: "type" }
Function { id: name; code: 'M[0] = 7 * VAR("run.measureReplication")' }
Perform { id: desk; duration: "TIME < 12 ? 3 : 99" }
Leave { id: exit }
Result { id: ofA; value: 'FIGURE("line.servedWithin", "a")' }
Result { id: sevens; value: 'FIGURE("exit.throughput", 7)' }
Steering { id: run; duration: 16; replications: 2; groupBy: "type" }

Pipe { from: door.outlet; to: classify.inlet }
Pipe { from: classify.outlet; to: line.inlet }
Pipe { from: line.outlet; to: waited.inlet }
Pipe { from: waited.outlet; to: rename.inlet }
Pipe { from: rename.outlet; to: desk.inlet }
Pipe { from: desk.outlet; to: exit.inlet }

Wire { from: class.measures[0]; to: classify.parameterValue }
Wire { from: name.measures[0]; to: rename.parameterValue }
