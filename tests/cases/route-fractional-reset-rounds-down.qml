// A reset of 0.5 is 0 as a whole number, and 1.2 to 1.7 is no change. Traced: one reset, at 20.
// expect r.rows.time = [0, 20]
// expect r.rows.v = [0, 0]

Steering { id: run; duration: 100 }
Provide { id: a }
Meter { id: m; capacity: 1 }
Leave { id: out }
Function { id: z; numParameters: 0; code: "M[0] = 0 + STEP(0.5, 10) + STEP(0.7, 20) + STEP(0.5, 30)" }
Report { id: r }

Pipe { from: a.outlet; to: m.inlet }
Pipe { from: m.outlet; to: out.inlet }

Wire { from: z.measures[0]; to: m.parameterReset }
Wire { from: out.measureSojourn; to: r.parameters[0] }
