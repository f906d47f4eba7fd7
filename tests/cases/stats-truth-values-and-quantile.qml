// Truth values count as 1 and 0; a quantile beats cumulative. Traced: counts 1 to 4 have one above 3 and quartile
// 1.75.
// expect s.inputs[0].mean = 0.25
// expect k.inputs[0].mean = 1.75

Steering { id: run; duration: 35 }
Arrive { id: a; duration: 10 }
Leave { id: out }
Function { id: f; code: "M[0] = P[0] > 3" }
Statistics { id: s }
Statistics { id: k; quantile: 0.25; cumulative: true }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: out.measureNumPassed; to: f.parameters[0] }
Wire { from: f.measures[0]; to: s.parameters[0] }
Wire { from: out.measureNumPassed; to: k.parameters[0] }
