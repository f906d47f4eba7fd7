// A Function is off from 15 to 35. Traced: counts 3 and 4 trigger nothing.
// expect r.rows.v = [0, 1, 2, 5]

Steering { id: run; duration: 45 }
Arrive { id: a; duration: 10 }
Leave { id: out }
Function { id: f }
Function { id: sw; numParameters: 0; code: "M[0] = 1 + STEP(-1, 15) + STEP(1, 35)" }
Report { id: r }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: sw.measures[0]; to: f.parameterActive }
Wire { from: out.measureNumPassed; to: f.parameters[0] }
Wire { from: f.measures[0]; to: r.parameters[0] }
