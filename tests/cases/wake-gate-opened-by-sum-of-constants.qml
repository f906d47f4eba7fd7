// The sum of a server's durations, 3 and 5 without any draw, opens a gate at 8. Traced: the waiting entity leaves at
// 10.
// expect r.rows.time = [10]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [5, 5][i++] ?? 1e9" }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1][i++] ?? 1e9" }
Perform { id: p }
Decide { id: d }
Leave { id: out }
Leave { id: done }
Function { id: u; numParameters: 0; init: "i = 0"; code: "M[0] = [3, 5][i++] ?? 1e9" }
Aggregate { id: g; code: "A += V"; init: 0 }
Function { id: f; code: "M[0] = P[0] >= 8 ? 0 : -1" }
Report { id: r }

Pipe { from: a.outlet; to: p.inlet }
Pipe { from: p.outlet; to: done.inlet }
Pipe { from: b.outlet; to: d.inlet }
Pipe { from: d.outlets[0]; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: u.measures[0]; to: p.parameterDuration }
Wire { from: u.measures[0]; to: g.parameterValue }
Wire { from: g.measureAggregate; to: f.parameters[0] }
Wire { from: f.measures[0]; to: d.parameterSelectedOutlet }
Wire { from: out.measureSojourn; to: r.parameters[0] }
