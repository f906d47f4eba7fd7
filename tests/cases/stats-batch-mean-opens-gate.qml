// A batch's M opens a gate at 10 with no event there. Traced: the entity leaves at 10 and T never shows 10.
// expect r.rows.time = [10]
// expect c.rows.v = [0, 1, 25, 30]

Steering { id: run; duration: 30 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 24][i++] ?? 1e9" }
Meter { id: m }
Leave { id: out }
Number { id: n; value: 1 }
Statistics { id: s; timeAverage: true; numBatches: 3 }
Function { id: f; numParameters: 2; code: "M[0] = P[0] || 0" }
Report { id: r }
Report { id: c }

Pipe { from: a.outlet; to: m.inlet }
Pipe { from: m.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: n.measureValue; to: s.parameters[0] }
Wire { from: s.measures[0]; to: f.parameters[0] }
Wire { from: n.measureValue; to: f.parameters[1] }
Wire { from: f.measures[0]; to: m.parameterCapacity }
Wire { from: out.measureSojourn; to: r.parameters[0] }
Wire { from: run.measureCurrentVirtualTime; to: c.parameters[0] }
