// Traced. `middle` is empty and gets 4. The full `small` takes only its own outflow of 1 from it, so
// `b` gets the other 3 rather than half. A negative rate drains `back` to its bound at 2.5.
// expect a.measureRate = 1
// expect b.measureRate = 3
// expect middle.measureLevel = 0
// expect reverse.measureTotal = -5
// expect half.measureRate = 1.5

Steering { duration: 4 }
Flow { id: half; rate: 'FLOW("b") / 2' }
Flow { id: supply; rate: 4 }
Stock { id: middle; lower: 0 }
Flow { id: a; rate: 10 }
Flow { id: b; rate: 10 }
Stock { id: small; init: 2; upper: 2 }
Flow { id: use; rate: 1 }
Flow { id: reverse; rate: -2 }
Stock { id: back; init: 5; lower: 0 }
Pipe { from: supply.outlet; to: middle.inlet }
Pipe { from: middle.outlet; to: a.inlet }
Pipe { from: middle.outlet; to: b.inlet }
Pipe { from: a.outlet; to: small.inlet }
Pipe { from: small.outlet; to: use.inlet }
Pipe { from: reverse.outlet; to: back.inlet }
