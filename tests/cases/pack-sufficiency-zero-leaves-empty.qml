// With B = 0 a packet takes what is there and goes. Traced: none at 5, two at 15, none at 25.
// expect r.rows.v = [0, 2, 0]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [7, 1][i++] ?? 1e9" }
Arrive { id: box; beginAtZero: false }
Function { id: boxGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [5, 10, 10][i++] ?? 1e9" }
Queue { id: q }
Pack { id: k; sufficiency: 0 }
Leave { id: out }
Report { id: r }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outlet; to: k.inlet }
Pipe { from: k.outlet; to: out.inlet }
Pipe { from: box.outlet; to: k.inPacket }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: boxGaps.measures[0]; to: box.parameterDuration }
Wire { from: k.measureLastLoad; to: r.parameters[0] }
