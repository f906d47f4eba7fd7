// C falls from 2 to 1 without haltExcess; a short job comes at 6. Traced: it stops only the longest (24 left) and
// ends at 8; that one resumes at 20 and ends at 44.
// expect r.rows.time = [8, 20, 44]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0, 0, 6][i++] ?? 1e9" }
Perform { id: p; preemptive: true }
Leave { id: out }
Function { id: d; numParameters: 0; init: "i = 0"; code: "M[0] = [20, 30, 2][i++] ?? 1e9" }
Function { id: c; numParameters: 0; code: "M[0] = 2 + STEP(-1, 5)" }
Report { id: r }

Pipe { from: a.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: d.measures[0]; to: p.parameterDuration }
Wire { from: c.measures[0]; to: p.parameterCapacity }
Wire { from: out.measureSojourn; to: r.parameters[0] }
