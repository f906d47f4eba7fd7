// The empty packet's way is busy. Traced: shells need 10 each, so the second stays until 11 and the third packet
// opens only then.
// expect r.rows.time = [1, 2, 11]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1, 1][i++] ?? 1e9" }
Provide { id: box }
Pack { id: k; capacity: 1 }
Queue { id: q }
Unpack { id: u }
Perform { id: p; duration: 10 }
Leave { id: out }
Leave { id: shell }
Report { id: r }

Pipe { from: a.outlet; to: k.inlet }
Pipe { from: k.outlet; to: q.inlet }
Pipe { from: q.outlet; to: u.inlet }
Pipe { from: u.outlet; to: out.inlet }
Pipe { from: box.outlet; to: k.inPacket }
Pipe { from: u.outPack; to: p.inlet }
Pipe { from: p.outlet; to: shell.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: out.measureSojourn; to: r.parameters[0] }
