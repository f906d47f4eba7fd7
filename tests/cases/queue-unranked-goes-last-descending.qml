// An entity without the criterion ranks last in a descending Queue too. Traced: served 5 (time 3), -1 (time 2), then
// the plain one (time 1).
// expect r.rows.v = [7, 8, 9]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1][i++] ?? 1e9" }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [2, 1][i++] ?? 1e9" }
Set { id: s; attribute: "k" }
Function { id: sValues; numParameters: 0; init: "i = 0"; code: "M[0] = [-1, 5][i++] ?? 1e9" }
Queue { id: q; criterion: "k"; ascending: false }
Meter { id: g }
Leave { id: out }
Function { id: c; numParameters: 0; code: "M[0] = 0 + STEP(9, 10)" }
Report { id: r }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: b.outlet; to: s.inlet }
Pipe { from: s.outlet; to: q.inlet }
Pipe { from: q.outlet; to: g.inlet }
Pipe { from: g.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: sValues.measures[0]; to: s.parameterValue }
Wire { from: c.measures[0]; to: g.parameterCapacity }
Wire { from: q.measureWait; to: r.parameters[0] }
