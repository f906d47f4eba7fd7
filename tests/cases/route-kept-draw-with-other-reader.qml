// A second reader draws from the Decide's coin every time unit. Traced: the kept draws hold, so about 1500 take each
// way.
// expect x.measureNumPassed = 1499
// expect y.measureNumPassed = 1500 +- 220

Steering { id: run; duration: 3000; seed: 2 }
Provide { id: a }
RandomUniform { id: u; upper: 2 }
Decide { id: d }
Perform { id: p; duration: 2 }
Leave { id: x }
Leave { id: y }
Leave { id: z }
Arrive { id: b }

Pipe { from: a.outlet; to: d.inlet }
Pipe { from: d.outlets[0]; to: p.inlet }
Pipe { from: p.outlet; to: x.inlet }
Pipe { from: d.outlets[1]; to: y.inlet }
Pipe { from: b.outlet; to: z.inlet }

Wire { from: u.measureRandomVariate; to: d.parameterSelectedOutlet }
Wire { from: u.measureRandomVariate; to: b.parameterDuration }
