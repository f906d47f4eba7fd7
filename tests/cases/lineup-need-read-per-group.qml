// The need is read at the start and after each group: 1, 2, 1. Traced: the entity of time 1 goes alone, those of 2
// and 5 together, that of 7 alone.
// expect r.rows.time = [1, 5, 5, 7]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1, 5][i++] ?? 1e9" }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [5][i++] ?? 1e9" }
Lineup { id: l }
Leave { id: out }
Function { id: need; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 2, 1][i++] ?? 1e9" }
Report { id: r }

Pipe { from: a.outlet; to: l.inlets[0] }
Pipe { from: l.outlets[0]; to: out.inlet }
Pipe { from: b.outlet; to: l.inlets[1] }
Pipe { from: l.outlets[1]; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: need.measures[0]; to: l.parameterNeededEntities }
Wire { from: out.measureSojourn; to: r.parameters[0] }
