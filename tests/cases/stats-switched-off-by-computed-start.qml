// A Report is switched off at start-up by a Function of the clock, until 10. Traced: only the counts from 10 on are
// rows, after the start.
// expect r.rows.v = [2, 3]

Steering { id: run; duration: 25 }
Arrive { id: a; duration: 10 }
Leave { id: out }
Function { id: f; code: "M[0] = P[0] >= 10" }
Report { id: r }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: run.measureCurrentVirtualTime; to: f.parameters[0] }
Wire { from: out.measureNumPassed; to: r.parameters[0] }
Wire { from: f.measures[0]; to: r.parameterActive }
