// Only batches and runs with data count. Traced: times 1, 2 and 25 give (1.5 + 25) / 2, and run 1 has nothing.
// expect s.inputs[0].mean = 13.25
// expect s.inputs[0].halfWidth = 0

Steering { id: run; duration: 30; replications: 3 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1, 23][i++] ?? 1e9" }
Meter { id: m }
Leave { id: out }
Function { id: f; code: "M[0] = P[0] == 1 ? 0 : 9" }
Statistics { id: s; numBatches: 3 }

Pipe { from: a.outlet; to: m.inlet }
Pipe { from: m.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: run.measureReplication; to: f.parameters[0] }
Wire { from: f.measures[0]; to: m.parameterCapacity }
Wire { from: m.measureLastTime; to: s.parameters[0] }
