// Two Queues feed a Pack of three. Traced: the Queue piped last gives both its items, the other gives one.
// expect qa.measureLoad = 1
// expect qb.measureLoad = 0

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1][i++] ?? 1e9" }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [3, 1][i++] ?? 1e9" }
Arrive { id: box; beginAtZero: false }
Function { id: boxGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [10][i++] ?? 1e9" }
Queue { id: qa }
Queue { id: qb }
Pack { id: k; capacity: 3 }
Leave { id: out }

Pipe { from: a.outlet; to: qa.inlet }
Pipe { from: qa.outlet; to: k.inlet }
Pipe { from: b.outlet; to: qb.inlet }
Pipe { from: qb.outlet; to: k.inlet }
Pipe { from: k.outlet; to: out.inlet }
Pipe { from: box.outlet; to: k.inPacket }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: boxGaps.measures[0]; to: box.parameterDuration }
