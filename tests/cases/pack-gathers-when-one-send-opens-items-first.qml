// One value opens a Pack's item gate and then its outlet at 10. Traced: three more items are available, so the packet
// leaves with 4.
// expect k.measureLastLoad = 4

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1][i++] ?? 1e9" }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [2, 1, 1][i++] ?? 1e9" }
Arrive { id: box; beginAtZero: false }
Function { id: boxGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0][i++] ?? 1e9" }
Queue { id: q }
Meter { id: items }
Meter { id: exit }
Pack { id: k; capacity: 5; sufficiency: 1 }
Leave { id: out }
Function { id: c; numParameters: 0; code: "M[0] = 0 + STEP(9, 10)" }

Pipe { from: a.outlet; to: k.inlet }
Pipe { from: b.outlet; to: q.inlet }
Pipe { from: q.outlet; to: items.inlet }
Pipe { from: items.outlet; to: k.inlet }
Pipe { from: k.outlet; to: exit.inlet }
Pipe { from: exit.outlet; to: out.inlet }
Pipe { from: box.outlet; to: k.inPacket }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: boxGaps.measures[0]; to: box.parameterDuration }
Wire { from: c.measures[0]; to: exit.parameterCapacity }
Wire { from: c.measures[0]; to: items.parameterCapacity }
