// Two Provides share two Decides in a row. Traced: each entity keeps both draws; a quarter reach the server, so 1499
// served mean about 4500 others.
// expect x.measureNumPassed = 1499
// expect y.measureNumPassed = 4500 +- 550

Steering { id: run; duration: 3000; seed: 2 }
Provide { id: a }
Provide { id: b }
RandomUniform { id: u; upper: 2 }
Decide { id: d }
Decide { id: e }
Perform { id: p; duration: 2 }
Leave { id: x }
Leave { id: y }

Pipe { from: a.outlet; to: d.inlet }
Pipe { from: b.outlet; to: d.inlet }
Pipe { from: d.outlets[0]; to: e.inlet }
Pipe { from: e.outlets[0]; to: p.inlet }
Pipe { from: p.outlet; to: x.inlet }
Pipe { from: d.outlets[1]; to: y.inlet }
Pipe { from: e.outlets[1]; to: y.inlet }

Wire { from: u.measureRandomVariate; to: d.parameterSelectedOutlet }
Wire { from: u.measureRandomVariate; to: e.parameterSelectedOutlet }
