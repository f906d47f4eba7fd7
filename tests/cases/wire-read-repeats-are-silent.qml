// A Function that answers reads with the same value sends it on once. Traced: reads at 0, 10, 20, 30 give one row.
// expect r.rows.v = [10]

Steering { id: run; duration: 35 }
Arrive { id: a }
Leave { id: out }
Function { id: f; numParameters: 0; code: "M[0] = 10" }
Report { id: r }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: f.measures[0]; to: a.parameterDuration }
Wire { from: f.measures[0]; to: r.parameters[0] }
