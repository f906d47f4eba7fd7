// The server behind a Pack frees at 10, and its load 0 opens the item gate. Traced: the three waiting items are
// available without an event, so the packet has 4.
// expect k.measureLastLoad = 4

Steering { id: run; duration: 100 }
Arrive { id: first; beginAtZero: false }
Function { id: firstGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0][i++] ?? 1e9" }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1][i++] ?? 1e9" }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [2, 1, 1][i++] ?? 1e9" }
Arrive { id: box; beginAtZero: false }
Function { id: boxGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0][i++] ?? 1e9" }
Queue { id: q }
Meter { id: items }
Pack { id: k; capacity: 5; sufficiency: 1 }
Perform { id: p; duration: 10 }
Leave { id: out }
Function { id: f; code: "M[0] = P[0] > 0 ? 0 : 9" }

Pipe { from: first.outlet; to: p.inlet }
Pipe { from: a.outlet; to: k.inlet }
Pipe { from: b.outlet; to: q.inlet }
Pipe { from: q.outlet; to: items.inlet }
Pipe { from: items.outlet; to: k.inlet }
Pipe { from: k.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }
Pipe { from: box.outlet; to: k.inPacket }

Wire { from: firstGaps.measures[0]; to: first.parameterDuration }
Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: boxGaps.measures[0]; to: box.parameterDuration }
Wire { from: p.measureLoad; to: f.parameters[0] }
Wire { from: f.measures[0]; to: items.parameterCapacity }
