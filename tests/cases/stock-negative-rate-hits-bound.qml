// A flow runs backwards out of a bounded Stock. Traced: 3 units return by time 1.5.
// expect a.measureLevel = 3
// expect b.measureLevel = 0
// expect f.measureTotal = -3

Steering { id: run; duration: 5 }
Stock { id: a }
Stock { id: b; init: 3; lower: 0 }
Flow { id: f; rate: -2 }

Pipe { from: a.outlet; to: f.inlet }
Pipe { from: f.outlet; to: b.inlet }
