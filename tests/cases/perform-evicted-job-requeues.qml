// A victim returns to the Queue before its server and its duration is read afresh. Traced: priority 0 runs 3 to 13,
// the victim 13 to 23.
// expect r.rows.time = [13, 23]
// expect r.rows.v = [10, 23]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0, 3][i++] ?? 1e9" }
Set { id: s; attribute: "k" }
Function { id: sValues; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 0][i++] ?? 1e9" }
Queue { id: q; criterion: "k" }
Perform { id: p; duration: 10; preemptive: true; criterion: "k" }
Leave { id: out }
Report { id: r }

Pipe { from: a.outlet; to: s.inlet }
Pipe { from: s.outlet; to: q.inlet }
Pipe { from: q.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }
Pipe { from: p.outEvict; to: q.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: sValues.measures[0]; to: s.parameterValue }
Wire { from: out.measureSojourn; to: r.parameters[0] }
