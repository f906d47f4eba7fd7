// A level passes 2.5 between steps, and an unrelated event falls at 2.7. Traced: the gate opens at 3.
// expect out.measureSojourn = 3

Steering { id: run; duration: 10 }
Stock { id: s }
Flow { id: f; rate: 1 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0][i++] ?? 1e9" }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [2.7][i++] ?? 1e9" }
Meter { id: m }
Leave { id: out }
Leave { id: x }
Function { id: g; code: "M[0] = P[0] > 2.5 ? 1 : 0" }

Pipe { from: f.outlet; to: s.inlet }
Pipe { from: a.outlet; to: m.inlet }
Pipe { from: m.outlet; to: out.inlet }
Pipe { from: b.outlet; to: x.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: s.measureLevel; to: g.parameters[0] }
Wire { from: g.measures[0]; to: m.parameterCapacity }
