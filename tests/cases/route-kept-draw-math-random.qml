// The coin is Math.random. Traced: kept under blocking, so both ways get about 1500.
// expect x.measureNumPassed = 1499
// expect y.measureNumPassed = 1500 +- 220

Steering { id: run; duration: 3000; seed: 2 }
Provide { id: a }
Function { id: f; numParameters: 0; code: "M[0] = Math.random() < 0.5 ? 0 : 1" }
Decide { id: d }
Perform { id: p; duration: 2 }
Leave { id: x }
Leave { id: y }

Pipe { from: a.outlet; to: d.inlet }
Pipe { from: d.outlets[0]; to: p.inlet }
Pipe { from: p.outlet; to: x.inlet }
Pipe { from: d.outlets[1]; to: y.inlet }

Wire { from: f.measures[0]; to: d.parameterSelectedOutlet }
