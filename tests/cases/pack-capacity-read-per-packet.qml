// C is read when a packet arrives and B follows it. Traced for one item per time unit, after the read at the start:
// sizes 2, 3, 1.
// expect r.rows.v = [2, 3, 1]

Steering { id: run; duration: 100 }
Arrive { id: a; duration: 1 }
Arrive { id: box; beginAtZero: false }
Function { id: boxGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [10, 10, 10][i++] ?? 1e9" }
Queue { id: q }
Pack { id: k }
Leave { id: out }
Function { id: size; numParameters: 0; init: "i = 0"; code: "M[0] = [9, 2, 3, 1][i++] ?? 1e9" }
Report { id: r }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outlet; to: k.inlet }
Pipe { from: k.outlet; to: out.inlet }
Pipe { from: box.outlet; to: k.inPacket }

Wire { from: boxGaps.measures[0]; to: box.parameterDuration }
Wire { from: size.measures[0]; to: k.parameterCapacity }
Wire { from: k.measureLastLoad; to: r.parameters[0] }
