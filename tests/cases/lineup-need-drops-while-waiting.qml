// The need falls from 3 to 2 at time 10 with two entities present. Traced: both go at 10, in index order, with
// sojourns 8 and 9.
// expect r.rows.time = [10, 10]
// expect r.rows.v = [8, 9]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [2][i++] ?? 1e9" }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1][i++] ?? 1e9" }
Lineup { id: l; numConnectors: 3 }
Leave { id: out }
Function { id: need; numParameters: 0; code: "M[0] = 3 + STEP(-1, 10)" }
Report { id: r }

Pipe { from: a.outlet; to: l.inlets[0] }
Pipe { from: l.outlets[0]; to: out.inlet }
Pipe { from: b.outlet; to: l.inlets[1] }
Pipe { from: l.outlets[1]; to: out.inlet }
Pipe { from: l.outlets[2]; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: need.measures[0]; to: l.parameterNeededEntities }
Wire { from: out.measureSojourn; to: r.parameters[0] }
