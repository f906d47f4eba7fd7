// Both outlets prefer one server and the second has a spare. Traced: the first entity fills the preferred server
// (10), so the second is offered anew and takes the spare (3).
// expect r.rows.time = [3, 10]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0][i++] ?? 1e9" }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0][i++] ?? 1e9" }
Lineup { id: l }
Perform { id: p; duration: 10 }
Perform { id: spare; duration: 3 }
Leave { id: out }
Report { id: r }

Pipe { from: a.outlet; to: l.inlets[0] }
Pipe { from: b.outlet; to: l.inlets[1] }
Pipe { from: l.outlets[1]; to: spare.inlet }
Pipe { from: spare.outlet; to: out.inlet }
Pipe { from: l.outlets[0]; to: p.inlet }
Pipe { from: l.outlets[1]; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: out.measureSojourn; to: r.parameters[0] }
