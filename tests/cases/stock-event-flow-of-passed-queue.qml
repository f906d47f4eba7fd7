// An entity that passes straight through a Queue leaves it too. Traced: three exits, two of them direct.
// expect s.measureLevel = 3

Steering { id: run; duration: 10 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1, 6][i++] ?? 1e9" }
Queue { id: q }
Perform { id: p; duration: 2 }
Leave { id: out }
Stock { id: s }
Flow { id: f; rate: 'EVENTFLOW("q", 1)' }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }
Pipe { from: f.outlet; to: s.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
