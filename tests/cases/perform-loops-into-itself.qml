// A Perform with a spare place feeds itself through a Meter. Traced: one lap per 10.
// expect m.measureNumPassed = 3
// expect p.measureLoad = 1

Steering { id: run; duration: 35 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0][i++] ?? 1e9" }
Perform { id: p; capacity: 2; duration: 10 }
Meter { id: m }

Pipe { from: a.outlet; to: p.inlet }
Pipe { from: p.outlet; to: m.inlet }
Pipe { from: m.outlet; to: p.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
