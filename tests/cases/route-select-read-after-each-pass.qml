// Select reads S at the start and after each entity: 1, 1, 0, 1. Traced: b at 5 and 6, then the waiting a, then b at
// 9.
// expect r.rows.time = [5, 6, 6, 9]
// expect r.rows.v = [0, 0, 5, 0]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1][i++] ?? 1e9" }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [5, 1, 3][i++] ?? 1e9" }
Queue { id: q }
Select { id: s }
Leave { id: out }
Function { id: pick; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1, 0, 1][i++] ?? 1e9" }
Report { id: r }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outlet; to: s.inlets[0] }
Pipe { from: b.outlet; to: s.inlets[1] }
Pipe { from: s.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: pick.measures[0]; to: s.parameterSelectedInlet }
Wire { from: out.measureSojourn; to: r.parameters[0] }
