// A wired need of 9 on two connectors means 2, and 0 means 1. Traced: the first entity waits for its partner at 4;
// from 10 a single one passes, at 12.
// expect r.rows.time = [4, 4, 12]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 11][i++] ?? 1e9" }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [4][i++] ?? 1e9" }
Lineup { id: l }
Leave { id: out }
Function { id: need; numParameters: 0; code: "M[0] = 9 + STEP(-9, 10)" }
Report { id: r }

Pipe { from: a.outlet; to: l.inlets[0] }
Pipe { from: l.outlets[0]; to: out.inlet }
Pipe { from: b.outlet; to: l.inlets[1] }
Pipe { from: l.outlets[1]; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: need.measures[0]; to: l.parameterNeededEntities }
Wire { from: out.measureSojourn; to: r.parameters[0] }
