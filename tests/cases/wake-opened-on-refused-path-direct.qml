// As an Arrive tries its first pipe, a Get there lifts a Meter's quota from 0; its second pipe uses that Meter.
// Traced: the entity waiting at the Meter is woken, so both leave.
// expect f.measures[0] = 2
// expect out.measureNumPassed = 2

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [5][i++] ?? 1e9" }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1][i++] ?? 1e9" }
Get { id: g; attribute: "number" }
Decide { id: d }
Meter { id: m }
Leave { id: out }
Leave { id: x }
Number { id: zero }
Function { id: f; numParameters: 2; code: "M[0] = P[0] || 0" }

Pipe { from: b.outlet; to: m.inlet }
Pipe { from: m.outlet; to: out.inlet }
Pipe { from: a.outlet; to: m.inlet }
Pipe { from: a.outlet; to: g.inlet }
Pipe { from: g.outlet; to: d.inlet }
Pipe { from: d.outlets[0]; to: x.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: g.measureValue; to: f.parameters[0] }
Wire { from: zero.measureValue; to: f.parameters[1] }
Wire { from: f.measures[0]; to: m.parameterCapacity }
