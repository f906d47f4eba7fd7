// Each outlet has a Set fed by a counter of reads. Traced: one offer per entity, whose accepted route is used as it
// is, so the written values are 1 and 2.
// expect r.rows.v = [1, 2]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1][i++] ?? 1e9" }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [2][i++] ?? 1e9" }
Lineup { id: l }
Set { id: s; attribute: "k" }
Function { id: sValues; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 2, 3, 4, 5, 6][i++] ?? 1e9" }
Queue { id: q }
Get { id: g; attribute: "k" }
Leave { id: out }
Report { id: r }

Pipe { from: a.outlet; to: l.inlets[0] }
Pipe { from: l.outlets[0]; to: s.inlet }
Pipe { from: b.outlet; to: l.inlets[1] }
Pipe { from: l.outlets[1]; to: s.inlet }
Pipe { from: s.outlet; to: q.inlet }
Pipe { from: q.outlet; to: g.inlet }
Pipe { from: g.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: sValues.measures[0]; to: s.parameterValue }
Wire { from: g.measureValue; to: r.parameters[0] }
