// noPush wires into observers. Traced: no rows, no sum, no mean.
// expect r.rows.length = 0
// expect g.measureAggregate = 0
// expect s.inputs[0].mean = null

Steering { id: run; duration: 25 }
Arrive { id: a; duration: 10 }
Leave { id: out }
Report { id: r }
Aggregate { id: g; code: "A += V"; init: 0 }
Statistics { id: s }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: out.measureNumPassed; to: r.parameters[0]; noPush: true }
Wire { from: out.measureNumPassed; to: g.parameterValue; noPush: true }
Wire { from: out.measureNumPassed; to: s.parameters[0]; noPush: true }
