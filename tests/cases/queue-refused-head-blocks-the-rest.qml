// The head wants a busy server and the next a free exit. Traced: the third entity leaves only at 11.
// expect r.rows.time = [11]
// expect seen.rows.v = [0, 0, 1]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1, 1][i++] ?? 1e9" }
Set { id: s; attribute: "k" }
Function { id: sValues; numParameters: 0; init: "i = 0"; code: "M[0] = [0, 0, 1][i++] ?? 1e9" }
Queue { id: q }
Get { id: g; attribute: "k" }
Decide { id: d }
Perform { id: p; duration: 10 }
Leave { id: out }
Leave { id: side }
Report { id: r }
Report { id: seen }

Pipe { from: a.outlet; to: s.inlet }
Pipe { from: s.outlet; to: q.inlet }
Pipe { from: q.outlet; to: g.inlet }
Pipe { from: g.outlet; to: d.inlet }
Pipe { from: d.outlets[0]; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }
Pipe { from: d.outlets[1]; to: side.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: sValues.measures[0]; to: s.parameterValue }
Wire { from: g.measureValue; to: d.parameterSelectedOutlet }
Wire { from: side.measureSojourn; to: r.parameters[0] }
Wire { from: g.measureValue; to: seen.parameters[0] }
