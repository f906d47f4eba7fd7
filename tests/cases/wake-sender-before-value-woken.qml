// When a job leaves, the count opens a gate to the same server. Traced: the server's own senders go by priority, so
// the ungated Queue piped last wins.
// expect r.rows.v = [10, 19, 28]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0, 1][i++] ?? 1e9" }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [2][i++] ?? 1e9" }
Queue { id: qa }
Queue { id: qb }
Meter { id: g }
Perform { id: p; duration: 10 }
Leave { id: out }
Report { id: r }

Pipe { from: b.outlet; to: qb.inlet }
Pipe { from: qb.outlet; to: g.inlet }
Pipe { from: g.outlet; to: p.inlet }
Pipe { from: a.outlet; to: qa.inlet }
Pipe { from: qa.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: out.measureNumPassed; to: g.parameterCapacity }
Wire { from: out.measureSojourn; to: r.parameters[0] }
