// A patience and a service end at the same time. Traced: the second job's end (scheduled at 5) comes after the renege
// at 10 (scheduled at 2).
// expect gone.measureNumPassed = 1
// expect out.measureNumPassed = 2

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0, 1, 1][i++] ?? 1e9" }
Queue { id: q; renegeDuration: 8 }
Perform { id: p; duration: 5 }
Leave { id: out }
Leave { id: gone }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }
Pipe { from: q.outRenege; to: gone.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
