// Two LIFO Queues of one in a row of evictions. Traced: the third and fourth arrivals push out the first and second
// entity at the far end.
// expect r.rows.time = [4, 8]
// expect r.rows.v = [3, 6]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1, 2, 4][i++] ?? 1e9" }
Queue { id: q; capacity: 1; ascending: false; preemptive: true }
Queue { id: q2; capacity: 1; ascending: false; preemptive: true }
Leave { id: out }
Report { id: r }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outEvict; to: q2.inlet }
Pipe { from: q2.outEvict; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: out.measureSojourn; to: r.parameters[0] }
