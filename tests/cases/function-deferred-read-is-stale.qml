// A deferred Function gives a duration from a count. Traced: each job gets the value before its own count: 1, 2, 3.
// expect r.rows.v = [1, 2, 3]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [10, 10, 10][i++] ?? 1e9" }
Perform { id: p }
Leave { id: out }
Function { id: f; deferredEvaluation: true; code: "M[0] = P[0] + 1" }
Report { id: r }

Pipe { from: a.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: a.measureNumPassed; to: f.parameters[0] }
Wire { from: f.measures[0]; to: p.parameterDuration }
Wire { from: out.measureSojourn; to: r.parameters[0] }
