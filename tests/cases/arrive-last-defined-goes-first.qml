// Two Arrives and a Provide start at 0. Traced: the Provide, defined last, is first; then b, then a.
// expect r.rows.p = [2, 1, 0]

Steering { id: run; duration: 5 }
Arrive { id: a }
Arrive { id: b }
Provide { id: c }
Meter { id: m; capacity: 1 }
Leave { id: x }
Leave { id: y }
Leave { id: z }
Report { id: r; numParameters: 3 }

Pipe { from: a.outlet; to: x.inlet }
Pipe { from: b.outlet; to: y.inlet }
Pipe { from: c.outlet; to: m.inlet }
Pipe { from: m.outlet; to: z.inlet }

Wire { from: x.measureSojourn; to: r.parameters[0] }
Wire { from: y.measureSojourn; to: r.parameters[1] }
Wire { from: z.measureSojourn; to: r.parameters[2] }
