// Five items wait when packets come at 10, 11 and 12 with B = 1 and C = 3. Traced: loads 3 and 2; the third packet
// waits for the item at 20.
// expect r.rows.v = [3, 2, 1]
// expect r.rows.time = [10, 11, 20]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1, 1, 1, 1, 15][i++] ?? 1e9" }
Arrive { id: box; beginAtZero: false }
Function { id: boxGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [10, 1, 1][i++] ?? 1e9" }
Queue { id: q }
Pack { id: k; capacity: 3; sufficiency: 1 }
Leave { id: out }
Report { id: r }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outlet; to: k.inlet }
Pipe { from: k.outlet; to: out.inlet }
Pipe { from: box.outlet; to: k.inPacket }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: boxGaps.measures[0]; to: box.parameterDuration }
Wire { from: k.measureLastLoad; to: r.parameters[0] }
