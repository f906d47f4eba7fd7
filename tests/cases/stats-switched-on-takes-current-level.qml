// Recording starts at 15, between two changes. Traced: level 2 for 5, 3 and 4 for 10 each gives 3.2; the time-
// weighted median is 3.
// expect s.inputs[0].mean = 3.2
// expect k.inputs[0].mean = 3

Steering { id: run; duration: 40 }
Arrive { id: a; duration: 10 }
Leave { id: out }
Statistics { id: s; timeAverage: true }
Statistics { id: k; timeAverage: true; quantile: 0.5 }
Function { id: sw; numParameters: 0; code: "M[0] = 0 + STEP(1, 15)" }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: sw.measures[0]; to: s.parameterActive }
Wire { from: sw.measures[0]; to: k.parameterActive }
Wire { from: out.measureNumPassed; to: s.parameters[0] }
Wire { from: out.measureNumPassed; to: k.parameters[0] }
