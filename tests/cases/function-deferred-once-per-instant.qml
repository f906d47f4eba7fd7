// Three arrivals come out of one event. Traced: one evaluation at start-up and one at 0.
// expect r.rows.v = [0, 3]

Steering { id: run; duration: 10 }
Provide { id: a }
Meter { id: m; capacity: 3 }
Leave { id: out }
Function { id: f; deferredEvaluation: true }
Report { id: r }

Pipe { from: a.outlet; to: m.inlet }
Pipe { from: m.outlet; to: out.inlet }

Wire { from: out.measureNumPassed; to: f.parameters[0] }
Wire { from: f.measures[0]; to: r.parameters[0] }
