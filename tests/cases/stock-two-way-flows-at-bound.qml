// Two empty Stocks pass a flow in a circle with one feed and one drain. Traced: nothing goes negative and all that is
// fed, 3, is drained or held.
// expect out.measureTotal = 3 +- 1e-6
// expect f.measureTotal = 6 +- 1e-6

Steering { id: run; duration: 3 }
Stock { id: a; lower: 0 }
Stock { id: b; lower: 0 }
Flow { id: feed; rate: 1 }
Flow { id: f; rate: 10 }
Flow { id: g; rate: 10 }
Flow { id: out; rate: 10 }

Pipe { from: feed.outlet; to: a.inlet }
Pipe { from: a.outlet; to: f.inlet }
Pipe { from: f.outlet; to: b.inlet }
Pipe { from: b.outlet; to: g.inlet }
Pipe { from: g.outlet; to: a.inlet }
Pipe { from: b.outlet; to: out.inlet }
