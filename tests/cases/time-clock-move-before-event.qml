// T opens a gate at 5 for a waiting entity, and an arrival at 5 wants the same server. Traced: the waiting one is
// first.
// expect r.rows.v = [14, 20]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1][i++] ?? 1e9" }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [5][i++] ?? 1e9" }
Meter { id: m }
Perform { id: p; duration: 10 }
Leave { id: out }
Function { id: f; code: "M[0] = P[0] >= 5 ? 1 : 0" }
Report { id: r }

Pipe { from: a.outlet; to: m.inlet }
Pipe { from: m.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }
Pipe { from: b.outlet; to: p.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: run.measureCurrentVirtualTime; to: f.parameters[0] }
Wire { from: f.measures[0]; to: m.parameterCapacity }
Wire { from: out.measureSojourn; to: r.parameters[0] }
