// One outlet's server is busy until 7. Traced: the pair is complete at 2, and the entity with a free way also stays
// until 7.
// expect r.rows.time = [7]
// expect d.rows.time = [7, 14]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1][i++] ?? 1e9" }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [2][i++] ?? 1e9" }
Arrive { id: c; beginAtZero: false }
Function { id: cGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0][i++] ?? 1e9" }
Lineup { id: l }
Perform { id: p; duration: 7 }
Leave { id: out }
Leave { id: done }
Report { id: r }
Report { id: d }

Pipe { from: c.outlet; to: p.inlet }
Pipe { from: p.outlet; to: done.inlet }
Pipe { from: a.outlet; to: l.inlets[0] }
Pipe { from: l.outlets[0]; to: out.inlet }
Pipe { from: b.outlet; to: l.inlets[1] }
Pipe { from: l.outlets[1]; to: p.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: cGaps.measures[0]; to: c.parameterDuration }
Wire { from: out.measureSojourn; to: r.parameters[0] }
Wire { from: done.measureSojourn; to: d.parameters[0] }
