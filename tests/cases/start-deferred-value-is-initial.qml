// A deferred evaluation at start-up gives an initial value. Traced: it does not feed the sum, which is 101 + 102 +
// 103.
// expect g.measureAggregate = 306
// expect c.inputs[0].mean = 3

Steering { id: run; duration: 25 }
Arrive { id: a; duration: 10 }
Leave { id: out }
Function { id: f; deferredEvaluation: true; code: "M[0] = P[0] + 100" }
Aggregate { id: g; code: "A += V"; init: 0 }
Statistics { id: c; cumulative: true }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: out.measureNumPassed; to: f.parameters[0] }
Wire { from: f.measures[0]; to: g.parameterValue }
Wire { from: f.measures[0]; to: c.parameters[0] }
