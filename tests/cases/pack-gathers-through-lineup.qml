// Pairs reach a Pack with B = 1 and C = 4 through a Lineup. Traced: at 10 two pairs are available without another
// event, so the load is 4.
// expect k.measureLastLoad = 4

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1][i++] ?? 1e9" }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1][i++] ?? 1e9" }
Arrive { id: box; beginAtZero: false }
Function { id: boxGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [10][i++] ?? 1e9" }
Queue { id: qa }
Queue { id: qb }
Lineup { id: l }
Pack { id: k; capacity: 4; sufficiency: 1 }
Leave { id: out }

Pipe { from: a.outlet; to: qa.inlet }
Pipe { from: qa.outlet; to: l.inlets[0] }
Pipe { from: l.outlets[0]; to: k.inlet }
Pipe { from: b.outlet; to: qb.inlet }
Pipe { from: qb.outlet; to: l.inlets[1] }
Pipe { from: l.outlets[1]; to: k.inlet }
Pipe { from: k.outlet; to: out.inlet }
Pipe { from: box.outlet; to: k.inPacket }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: boxGaps.measures[0]; to: box.parameterDuration }
