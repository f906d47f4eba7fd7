// C falls to 0 at the very time a job ends. Traced: the jump comes first, the job halts with nothing left and ends at
// 20.
// expect out.measureSojourn = 20

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0][i++] ?? 1e9" }
Perform { id: p; duration: 10; haltExcess: true }
Leave { id: out }
Function { id: c; numParameters: 0; code: "M[0] = 1 + STEP(-1, 10) + STEP(1, 20)" }

Pipe { from: a.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: c.measures[0]; to: p.parameterCapacity }
