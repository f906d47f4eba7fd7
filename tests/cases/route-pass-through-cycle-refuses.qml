// A Meter's preferred pipe leads back to itself through a Set. Traced: the circle refuses, the exit takes the entity,
// counted once.
// expect out.measureNumPassed = 1
// expect m.measureNumPassed = 1

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1][i++] ?? 1e9" }
Meter { id: m }
Set { id: s; attribute: "k"; value: 1 }
Leave { id: out }

Pipe { from: a.outlet; to: m.inlet }
Pipe { from: m.outlet; to: out.inlet }
Pipe { from: m.outlet; to: s.inlet }
Pipe { from: s.outlet; to: m.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
