// A drawn class decides between a slow server and an exit. Traced: the draw is kept, so as many take the exit as the
// 1499 served, give or take 55.
// expect x.measureNumPassed = 1499
// expect y.measureNumPassed = 1500 +- 220

Steering { id: run; duration: 3000; seed: 2 }
Provide { id: a }
Set { id: s; attribute: "k" }
RandomDiscrete { id: u }
Get { id: g; attribute: "k" }
Decide { id: d }
Perform { id: p; duration: 2 }
Leave { id: x }
Leave { id: y }

Pipe { from: a.outlet; to: s.inlet }
Pipe { from: s.outlet; to: g.inlet }
Pipe { from: g.outlet; to: d.inlet }
Pipe { from: d.outlets[0]; to: p.inlet }
Pipe { from: p.outlet; to: x.inlet }
Pipe { from: d.outlets[1]; to: y.inlet }

Wire { from: u.measureRandomVariate; to: s.parameterValue }
Wire { from: g.measureValue; to: d.parameterSelectedOutlet }
