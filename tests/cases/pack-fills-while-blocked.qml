// A sufficient packet keeps filling while the server is busy. Traced: the first leaves with 1 at time 1, the second
// has 3 by 11, the third the remaining 1 at 21.
// expect r.rows.v = [1, 3, 1]
// expect r.rows.time = [1, 11, 21]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1, 1, 1, 1][i++] ?? 1e9" }
Provide { id: box }
Queue { id: q }
Pack { id: k; capacity: 3; sufficiency: 1 }
Perform { id: p; duration: 10 }
Leave { id: out }
Report { id: r }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outlet; to: k.inlet }
Pipe { from: k.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }
Pipe { from: box.outlet; to: k.inPacket }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: k.measureLastLoad; to: r.parameters[0] }
