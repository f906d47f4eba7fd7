// Eight values. Traced: whole numbers 1 to 8 get eight unit buckets; their halves get Sturges' four.
// expect h.inputs[0].weights.length = 8
// expect g.inputs[0].weights = [0.25, 0.25, 0.25, 0.25]

Steering { id: run; duration: 8 }
Arrive { id: a; duration: 1 }
Leave { id: out }
Function { id: f; code: "M[0] = P[0] / 2" }
Histogram { id: h }
Histogram { id: g }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: out.measureNumPassed; to: h.parameters[0] }
Wire { from: out.measureNumPassed; to: f.parameters[0] }
Wire { from: f.measures[0]; to: g.parameters[0] }
