// A Get's value triggers a Function that throws a coin for S. Traced: Get is silent on re-offers and the draw is
// kept, so about 1500 take each way.
// expect x.measureNumPassed = 1499
// expect y.measureNumPassed = 1500 +- 220

Steering { id: run; duration: 3000; seed: 2 }
Provide { id: a }
Get { id: g; attribute: "number" }
Function { id: f; code: "M[0] = RAND() < 0.5 ? 0 : 1" }
Decide { id: d }
Perform { id: p; duration: 2 }
Leave { id: x }
Leave { id: y }

Pipe { from: a.outlet; to: g.inlet }
Pipe { from: g.outlet; to: d.inlet }
Pipe { from: d.outlets[0]; to: p.inlet }
Pipe { from: p.outlet; to: x.inlet }
Pipe { from: d.outlets[1]; to: y.inlet }

Wire { from: g.measureValue; to: f.parameters[0] }
Wire { from: f.measures[0]; to: d.parameterSelectedOutlet }
