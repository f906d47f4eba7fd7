// A patience timer that is cancelled neither sends T nor lengthens the run. Traced: events at 0, 1, 5, 10 only.
// expect f.rows.time = [0, 10]

Steering { id: run; duration: Infinity }
Provide { id: a }
Meter { id: m; capacity: 2 }
Queue { id: q; renegeDuration: 50 }
Perform { id: p; duration: 5 }
Leave { id: out }
Report { id: f }

Pipe { from: a.outlet; to: m.inlet }
Pipe { from: m.outlet; to: q.inlet }
Pipe { from: q.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }
Pipe { from: q.outRenege; to: out.inlet }

Wire { from: run.measureFinished; to: f.parameters[0] }
