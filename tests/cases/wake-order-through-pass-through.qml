// Three Queues feed a server, two through one Meter piped last. Traced: c (last into the Meter), b, then a.
// expect r.rows.v = [10, 17, 28, 39]

Steering { id: run; duration: 100 }
Arrive { id: first; beginAtZero: false }
Function { id: firstGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0][i++] ?? 1e9" }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1][i++] ?? 1e9" }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [2][i++] ?? 1e9" }
Arrive { id: c; beginAtZero: false }
Function { id: cGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [3][i++] ?? 1e9" }
Queue { id: qa }
Queue { id: qb }
Queue { id: qc }
Meter { id: m }
Perform { id: p; duration: 10 }
Leave { id: out }
Report { id: r }

Pipe { from: first.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }
Pipe { from: a.outlet; to: qa.inlet }
Pipe { from: qa.outlet; to: p.inlet }
Pipe { from: b.outlet; to: qb.inlet }
Pipe { from: qb.outlet; to: m.inlet }
Pipe { from: c.outlet; to: qc.inlet }
Pipe { from: qc.outlet; to: m.inlet }
Pipe { from: m.outlet; to: p.inlet }

Wire { from: firstGaps.measures[0]; to: first.parameterDuration }
Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: cGaps.measures[0]; to: c.parameterDuration }
Wire { from: out.measureSojourn; to: r.parameters[0] }
