// A pushed-out entity does not renege later. Traced: the first is evicted at 2; only the second reneges, at 7.
// expect r.rows.time = [7]
// expect out.measureNumPassed = 1

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1][i++] ?? 1e9" }
Queue { id: q; capacity: 1; ascending: false; preemptive: true; renegeDuration: 5 }
Leave { id: out }
Leave { id: gone }
Report { id: r }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outEvict; to: out.inlet }
Pipe { from: q.outRenege; to: gone.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: gone.measureSojourn; to: r.parameters[0] }
