// Patience 9, 2, 4 with R closed until 20. Traced: expiries at 10, 4, 7, so waits are reported as 18, 17, 19.
// expect r.rows.v = [18, 17, 19]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1, 1][i++] ?? 1e9" }
Queue { id: q }
Meter { id: g }
Leave { id: out }
Function { id: pat; numParameters: 0; init: "i = 0"; code: "M[0] = [9, 2, 4][i++] ?? 1e9" }
Function { id: c; numParameters: 0; code: "M[0] = 0 + STEP(9, 20)" }
Report { id: r }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outRenege; to: g.inlet }
Pipe { from: g.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: pat.measures[0]; to: q.parameterRenegeDuration }
Wire { from: c.measures[0]; to: g.parameterCapacity }
Wire { from: q.measureWait; to: r.parameters[0] }
