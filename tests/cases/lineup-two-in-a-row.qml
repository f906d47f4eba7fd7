// Two Lineups in a row with crossed pipes. Traced: pairs pass at 2 and 4.
// expect r.rows.v = [0, 1, 0, 1]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 2][i++] ?? 1e9" }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [2, 2][i++] ?? 1e9" }
Lineup { id: l }
Lineup { id: k }
Leave { id: out }
Report { id: r }

Pipe { from: a.outlet; to: l.inlets[0] }
Pipe { from: l.outlets[0]; to: k.inlets[1] }
Pipe { from: k.outlets[1]; to: out.inlet }
Pipe { from: b.outlet; to: l.inlets[1] }
Pipe { from: l.outlets[1]; to: k.inlets[0] }
Pipe { from: k.outlets[0]; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: out.measureSojourn; to: r.parameters[0] }
