// A Get supplies the amount. Traced: numbers 1 + 2 + 3.
// expect s.measureLevel = 6

Steering { id: run; duration: 10 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 0, 1.5][i++] ?? 1e9" }
Get { id: g; attribute: "number" }
Leave { id: out }
Stock { id: s }
Flow { id: f; numParameters: 1; rate: 'EVENTFLOW("out", P[0])' }

Pipe { from: a.outlet; to: g.inlet }
Pipe { from: g.outlet; to: out.inlet }
Pipe { from: f.outlet; to: s.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: g.measureValue; to: f.parameters[0] }
