// Two full tanks in a row with a small drain. Traced: every flow is held to 1.
// expect f.measureTotal = 4
// expect g.measureTotal = 4
// expect a.measureLevel = 5

Steering { id: run; duration: 4 }
Stock { id: a; init: 5; upper: 5 }
Stock { id: b; init: 5; upper: 5 }
Flow { id: f; rate: 9 }
Flow { id: g; rate: 4 }
Flow { id: h; rate: 1 }

Pipe { from: f.outlet; to: a.inlet }
Pipe { from: a.outlet; to: g.inlet }
Pipe { from: g.outlet; to: b.inlet }
Pipe { from: b.outlet; to: h.inlet }
