// Steering stops at 25 within the third batch of width 10. Traced: the incomplete batch is dropped; a single batch
// uses 25.
// expect s.inputs[0].mean = 1.5
// expect w.inputs[0].mean = 1.8

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0, 10, 10, 5][i++] ?? 1e9" }
Leave { id: out }
Function { id: f; code: "M[0] = P[0] < 4" }
Statistics { id: s; timeAverage: true; batchWidth: 10 }
Statistics { id: w; timeAverage: true }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: out.measureNumPassed; to: f.parameters[0] }
Wire { from: f.measures[0]; to: run.parameterActive }
Wire { from: out.measureNumPassed; to: s.parameters[0] }
Wire { from: out.measureNumPassed; to: w.parameters[0] }
