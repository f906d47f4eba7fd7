// A Flow is off from 2.5 to 6. Traced: 6.5 time units at rate 2.
// expect s.measureLevel = 13
// expect t.inputs[0].mean = 1.3

Steering { id: run; duration: 10 }
Stock { id: s }
Flow { id: f; rate: 2 }
Function { id: sw; numParameters: 0; code: "M[0] = 1 + STEP(-1, 2.5) + STEP(1, 6)" }
Statistics { id: t; timeAverage: true }

Pipe { from: f.outlet; to: s.inlet }

Wire { from: sw.measures[0]; to: f.parameterActive }
Wire { from: f.measureRate; to: t.parameters[0] }
