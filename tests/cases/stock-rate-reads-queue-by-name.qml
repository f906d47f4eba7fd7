// A rate reads a Queue by name. Traced: entities wait from 0.5 and 2.25, so 9.5 + 7.75.
// expect s.measureLevel = 17.25

Steering { id: run; duration: 10 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0.5, 1.75][i++] ?? 1e9" }
Queue { id: q }
Stock { id: s }
Flow { id: f; rate: 'NS("q")' }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: f.outlet; to: s.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
