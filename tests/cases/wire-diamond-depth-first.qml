// Two branches of one sojourn meet in a difference. Traced: the meeting Function reads the other branch, which reads
// the current value, so it is always 0.
// expect r.rows.v = [0, 0]

Steering { id: run; duration: 10 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1][i++] ?? 1e9" }
Perform { id: p; duration: 3 }
Leave { id: out }
Function { id: x }
Function { id: y }
Function { id: z; numParameters: 2; code: "M[0] = P[0] - P[1]" }
Report { id: r }

Pipe { from: a.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: out.measureSojourn; to: x.parameters[0] }
Wire { from: out.measureSojourn; to: y.parameters[0] }
Wire { from: x.measures[0]; to: z.parameters[0] }
Wire { from: y.measures[0]; to: z.parameters[1] }
Wire { from: z.measures[0]; to: r.parameters[0] }
