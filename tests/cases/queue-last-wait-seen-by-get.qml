// Get reads lastWait during the offer and routes by it. Traced: waits 0, 9, 18; only the last exceeds 10.
// expect r.rows.v = [0, 9, 18]
// expect late.measureNumPassed = 1

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0, 1, 1][i++] ?? 1e9" }
Queue { id: q }
Get { id: g; attribute: "lastWait" }
Function { id: f; code: "M[0] = P[0] > 10 ? 1 : 0" }
Decide { id: d }
Meter { id: late }
Perform { id: p; duration: 10 }
Leave { id: out }
Report { id: r }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outlet; to: g.inlet }
Pipe { from: g.outlet; to: d.inlet }
Pipe { from: d.outlets[0]; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }
Pipe { from: d.outlets[1]; to: late.inlet }
Pipe { from: late.outlet; to: p.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: g.measureValue; to: f.parameters[0] }
Wire { from: f.measures[0]; to: d.parameterSelectedOutlet }
Wire { from: g.measureValue; to: r.parameters[0] }
