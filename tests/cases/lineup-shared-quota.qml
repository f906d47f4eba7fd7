// Both outlets pass a Meter with a quota of 1, raised at 10. Traced: the second waits until then.
// expect r.rows.time = [2, 10]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1][i++] ?? 1e9" }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [2][i++] ?? 1e9" }
Lineup { id: l }
Meter { id: m }
Leave { id: out }
Function { id: c; numParameters: 0; code: "M[0] = 1 + STEP(1, 10)" }
Report { id: r }

Pipe { from: a.outlet; to: l.inlets[0] }
Pipe { from: l.outlets[0]; to: m.inlet }
Pipe { from: m.outlet; to: out.inlet }
Pipe { from: b.outlet; to: l.inlets[1] }
Pipe { from: l.outlets[1]; to: m.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: c.measures[0]; to: m.parameterCapacity }
Wire { from: out.measureSojourn; to: r.parameters[0] }
