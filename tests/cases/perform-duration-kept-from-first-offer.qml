// SRPT reads D once per job. Traced: 10 at 0, 20 at 1 (refused, kept), so ends at 10 and 30; the job of time 40 gets
// 3.
// expect r.rows.time = [10, 30, 43]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0, 1, 39][i++] ?? 1e9" }
Queue { id: q }
Perform { id: p; preemptive: true }
Leave { id: out }
Function { id: d; numParameters: 0; init: "i = 0"; code: "M[0] = [10, 20, 3, 50][i++] ?? 1e9" }
Report { id: r }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: d.measures[0]; to: p.parameterDuration }
Wire { from: out.measureSojourn; to: r.parameters[0] }
