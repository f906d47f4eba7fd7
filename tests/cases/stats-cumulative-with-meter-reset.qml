// A cumulative batch is end minus start even across a reset. Traced: counts 1, 2, reset, 1, 2 give 2.
// expect s.inputs[0].mean = 2

Steering { id: run; duration: 35 }
Arrive { id: a; duration: 10 }
Meter { id: m }
Leave { id: out }
Function { id: z; numParameters: 0; code: "M[0] = 0 + STEP(1, 15)" }
Statistics { id: s; cumulative: true }

Pipe { from: a.outlet; to: m.inlet }
Pipe { from: m.outlet; to: out.inlet }

Wire { from: z.measures[0]; to: m.parameterReset }
Wire { from: m.measureNumPassed; to: s.parameters[0] }
