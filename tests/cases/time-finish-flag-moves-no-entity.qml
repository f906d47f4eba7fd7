// F opens a gate at the end. Traced: the value reaches the last batch (mean of the single value 7), but the entity
// stays.
// expect out.measureNumPassed = 0
// expect s.inputs[0].mean = 7

Steering { id: run; duration: 10 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1][i++] ?? 1e9" }
Meter { id: m }
Leave { id: out }
Function { id: f; code: "M[0] = 7 * P[0]" }
Statistics { id: s }

Pipe { from: a.outlet; to: m.inlet }
Pipe { from: m.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: run.measureFinished; to: m.parameterCapacity }
Wire { from: run.measureFinished; to: f.parameters[0] }
Wire { from: f.measures[0]; to: s.parameters[0] }
