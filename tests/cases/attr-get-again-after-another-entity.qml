// Two waiting entities take turns at a Get before a Decide that refuses. Traced: 1 at time 1, 2 at time 2, and when S
// changes at 5 the second is silent (nobody came between) but the first is sent again.
// expect r.rows.v = [1, 2, 1]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1][i++] ?? 1e9" }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [2][i++] ?? 1e9" }
Queue { id: qa }
Queue { id: qb }
Get { id: g; attribute: "number" }
Decide { id: d }
Leave { id: out }
Function { id: s; numParameters: 0; code: "M[0] = -1 + STEP(-1, 5)" }
Report { id: r }

Pipe { from: a.outlet; to: qa.inlet }
Pipe { from: qa.outlet; to: g.inlet }
Pipe { from: b.outlet; to: qb.inlet }
Pipe { from: qb.outlet; to: g.inlet }
Pipe { from: g.outlet; to: d.inlet }
Pipe { from: d.outlets[0]; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: s.measures[0]; to: d.parameterSelectedOutlet }
Wire { from: g.measureValue; to: r.parameters[0] }
