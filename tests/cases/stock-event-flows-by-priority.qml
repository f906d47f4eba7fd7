// Two event flows draw on 10 units. Traced: each entity takes 3 by the preferred flow and up to 4 by the other: 6 and
// 4.
// expect early.measureTotal = 6
// expect late.measureTotal = 4

Steering { id: run; duration: 10 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1.5, 1, 1][i++] ?? 1e9" }
Leave { id: out }
Stock { id: s; init: 10; lower: 0 }
Flow { id: late; priority: 2; rate: 'EVENTFLOW("out", 4)' }
Flow { id: early; priority: 1; rate: 'EVENTFLOW("out", 3)' }

Pipe { from: a.outlet; to: out.inlet }
Pipe { from: s.outlet; to: late.inlet }
Pipe { from: s.outlet; to: early.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
