// The reset input goes 0, 1, 2, 0. Traced: both non-zero values free a quota of two, the 0 does not.
// expect out.measureNumPassed = 6
// expect r.rows.v = [0, 10, 0, 10, 0]

Steering { id: run; duration: 100 }
Provide { id: a }
Meter { id: m; capacity: 2 }
Leave { id: out }
Function { id: z; numParameters: 0; code: "M[0] = 0 + STEP(1, 10) + STEP(1, 20) + STEP(-2, 30)" }
Report { id: r }

Pipe { from: a.outlet; to: m.inlet }
Pipe { from: m.outlet; to: out.inlet }

Wire { from: z.measures[0]; to: m.parameterReset }
Wire { from: m.measureLastInterval; to: r.parameters[0] }
