// Two Queues without room before a server. Traced: entities wait in Arrive, no load is sent after the start, and each
// wait is 0.
// expect l.rows.v = [0]
// expect w.rows.v = [0, 0]
// expect w.rows.time = [0, 10]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0, 1][i++] ?? 1e9" }
Queue { id: q; capacity: 0 }
Queue { id: q2; capacity: 0 }
Perform { id: p; duration: 10 }
Leave { id: out }
Report { id: l }
Report { id: w }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outlet; to: q2.inlet }
Pipe { from: q2.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: q.measureLoad; to: l.parameters[0] }
Wire { from: q2.measureWait; to: w.parameters[0] }
