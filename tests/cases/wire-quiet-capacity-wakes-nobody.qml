// A capacity rises quietly at 10. Traced: the waiting entity is not woken; the next arrival, at 20, from another
// source, passes.
// expect r.rows.time = [20]
// expect r.rows.v = [0]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1][i++] ?? 1e9" }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [20][i++] ?? 1e9" }
Meter { id: m }
Leave { id: out }
Function { id: c; numParameters: 0; code: "M[0] = 0 + STEP(1, 10)" }
Report { id: r }

Pipe { from: a.outlet; to: m.inlet }
Pipe { from: m.outlet; to: out.inlet }
Pipe { from: b.outlet; to: m.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: c.measures[0]; to: m.parameterCapacity; noPush: true }
Wire { from: out.measureSojourn; to: r.parameters[0] }
