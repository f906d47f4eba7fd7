// A sum resets itself on reaching 5. Traced for inputs 1 to 6: the reset's 0 goes out after the send that caused it.
// expect r.rows.v = [0, 1, 3, 6, 0, 4, 9, 0, 6, 0]

Steering { id: run; duration: 55 }
Arrive { id: a; duration: 10 }
Leave { id: out }
Aggregate { id: g; code: "A += V"; init: 0 }
Function { id: f; code: "M[0] = P[0] >= 5" }
Report { id: r }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: out.measureNumPassed; to: g.parameterValue }
Wire { from: g.measureAggregate; to: r.parameters[0] }
Wire { from: g.measureAggregate; to: f.parameters[0] }
Wire { from: f.measures[0]; to: g.parameterReset }
