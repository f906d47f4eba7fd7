// An entity that passes straight through uses up a patience too. Traced: the second gets 3 and reneges at 4.
// expect gone.measureSojourn = 3

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0, 1][i++] ?? 1e9" }
Queue { id: q }
Perform { id: p; duration: 50 }
Leave { id: out }
Leave { id: gone }
Function { id: pat; numParameters: 0; init: "i = 0"; code: "M[0] = [7, 3][i++] ?? 1e9" }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }
Pipe { from: q.outRenege; to: gone.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: pat.measures[0]; to: q.parameterRenegeDuration }
