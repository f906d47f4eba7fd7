// Four units move in the first interval, with a yield curve of 0, 0.5, 2. Traced: 2 are released from 1 and 6 from 2,
// 8 in all.
// expect t.measureLevel = 8

Steering { id: run; duration: 6 }
Table { id: y; keys: [0, 1, 2]; values: [0, 0.5, 2] }
Stock { id: s }
Flow { id: f; rate: "PULSE(4, 0, 1)"; curve: "y" }
Stock { id: t }
Flow { id: g; rate: 'CONV("f")' }
Report { id: r }

Pipe { from: f.outlet; to: s.inlet }
Pipe { from: g.outlet; to: t.inlet }

Wire { from: g.measureRate; to: r.parameters[0] }
