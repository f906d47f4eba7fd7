// Edition 1 has no observation. Traced: the Explorer reads 5 after edition 0 and NaN after edition 1.
// expect @1 seen.inputs[0].mean = 5
// expect @2 seen.inputs[0].mean = -1

Steering { id: run; duration: 10; editions: 3 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [5][i++] ?? 1e9" }
Meter { id: m }
Leave { id: out }
Function { id: c; code: "M[0] = P[0] == 1 ? 0 : 1" }
Statistics { id: s }
Explorer { id: e; code: "M[0] = 0; while (yield) M[0] = P[0] >= 0 ? P[0] : -1" }
Statistics { id: seen }

Pipe { from: a.outlet; to: m.inlet }
Pipe { from: m.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: run.measureEdition; to: c.parameters[0] }
Wire { from: c.measures[0]; to: m.parameterCapacity }
Wire { from: m.measureLastTime; to: s.parameters[0] }
Wire { from: s.measures[1]; to: e.parameters[0] }
Wire { from: e.measures[0]; to: seen.parameters[0] }
