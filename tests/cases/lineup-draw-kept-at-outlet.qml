// Behind a Lineup a coin chooses between a slow server and an exit. Traced: draws are kept while blocked, so half go
// each way; the server finishes 1999, binomial spread about 63.
// expect x.measureNumPassed = 1999
// expect y.measureNumPassed = 2000 +- 250

Steering { id: run; duration: 4000; seed: 3 }
Provide { id: a }
Provide { id: b }
Lineup { id: l }
Decide { id: d }
RandomUniform { id: u; upper: 2 }
Perform { id: p; duration: 2 }
Leave { id: x }
Leave { id: y }
Leave { id: z }

Pipe { from: a.outlet; to: l.inlets[0] }
Pipe { from: l.outlets[0]; to: z.inlet }
Pipe { from: b.outlet; to: l.inlets[1] }
Pipe { from: l.outlets[1]; to: d.inlet }
Pipe { from: d.outlets[0]; to: p.inlet }
Pipe { from: p.outlet; to: x.inlet }
Pipe { from: d.outlets[1]; to: y.inlet }

Wire { from: u.measureRandomVariate; to: d.parameterSelectedOutlet }
