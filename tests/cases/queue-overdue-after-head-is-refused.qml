// A refused head reneges and the next entity has a free way. Traced: the second leaves at 6, when the first gives up.
// expect r.rows.time = [6]
// expect gone.measureNumPassed = 1

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1][i++] ?? 1e9" }
Set { id: s; attribute: "k" }
Function { id: sValues; numParameters: 0; init: "i = 0"; code: "M[0] = [-1, 0][i++] ?? 1e9" }
Queue { id: q; renegeDuration: 5 }
Get { id: g; attribute: "k" }
Decide { id: d }
Leave { id: out }
Leave { id: gone }
Report { id: r }

Pipe { from: a.outlet; to: s.inlet }
Pipe { from: s.outlet; to: q.inlet }
Pipe { from: q.outlet; to: g.inlet }
Pipe { from: g.outlet; to: d.inlet }
Pipe { from: d.outlets[0]; to: out.inlet }
Pipe { from: q.outRenege; to: gone.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: sValues.measures[0]; to: s.parameterValue }
Wire { from: g.measureValue; to: d.parameterSelectedOutlet }
Wire { from: out.measureSojourn; to: r.parameters[0] }
