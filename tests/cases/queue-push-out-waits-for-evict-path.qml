// The victim's server is busy. Traced: push-outs at 2 and, when the server frees, 12; the newcomer of time 3 waits in
// Arrive.
// expect w.rows.time = [2, 12]
// expect w.rows.v = [1, 10]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1, 1][i++] ?? 1e9" }
Queue { id: q; capacity: 1; ascending: false; preemptive: true }
Perform { id: p; duration: 10 }
Leave { id: out }
Report { id: w }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outEvict; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: q.measureWait; to: w.parameters[0] }
