// A packet of three is unpacked into a waiting Pack with B = 1. Traced: all three are available at once, so the new
// packet holds 3.
// expect r.rows.v = [3]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1, 1][i++] ?? 1e9" }
Provide { id: box }
Provide { id: box2 }
Pack { id: k; capacity: 3 }
Unpack { id: u }
Pack { id: k2; capacity: 9; sufficiency: 1 }
Leave { id: out }
Leave { id: shell }
Report { id: r }

Pipe { from: a.outlet; to: k.inlet }
Pipe { from: k.outlet; to: u.inlet }
Pipe { from: u.outlet; to: k2.inlet }
Pipe { from: k2.outlet; to: out.inlet }
Pipe { from: box.outlet; to: k.inPacket }
Pipe { from: box2.outlet; to: k2.inPacket }
Pipe { from: u.outPack; to: shell.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: k2.measureLastLoad; to: r.parameters[0] }
