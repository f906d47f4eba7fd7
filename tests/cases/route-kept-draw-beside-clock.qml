// A coin in a Function that also has the clock as a consumed input. Traced: the clock triggers nothing, so about 1500
// take each way.
// expect x.measureNumPassed = 1499
// expect y.measureNumPassed = 1500 +- 220

Steering { id: run; duration: 3000; seed: 2 }
Provide { id: a }
Queue { id: q; capacity: 2 }
Function { id: f; numParameters: 0; numConsumed: 1; code: "M[0] = RAND() < 0.5 ? 0 : 1" }
Decide { id: d }
Perform { id: p; duration: 2 }
Leave { id: x }
Leave { id: y }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outlet; to: d.inlet }
Pipe { from: d.outlets[0]; to: p.inlet }
Pipe { from: p.outlet; to: x.inlet }
Pipe { from: d.outlets[1]; to: y.inlet }

Wire { from: run.measureCurrentVirtualTime; to: f.parameters[0] }
Wire { from: f.measures[0]; to: d.parameterSelectedOutlet }
