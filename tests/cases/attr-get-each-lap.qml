// One entity laps through a Get. Traced: each lap is a visit of its own, so the same number is sent three times.
// expect r.rows.time = [10, 20, 30]

Steering { id: run; duration: 35 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0][i++] ?? 1e9" }
Queue { id: q }
Perform { id: p; duration: 10 }
Get { id: g; attribute: "number" }
Report { id: r }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outlet; to: p.inlet }
Pipe { from: p.outlet; to: g.inlet }
Pipe { from: g.outlet; to: q.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: g.measureValue; to: r.parameters[0] }
