// A packet of two enters a second Pack with C = 3. Traced: it takes one more, at 9, and Unpack reports times since
// each packing: 8, 7, 0.
// expect r.rows.v = [8, 7, 0]
// expect k2.measureLastLoad = 3
// expect shell.measureNumPassed = 1

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1][i++] ?? 1e9" }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [9, 1][i++] ?? 1e9" }
Arrive { id: box; beginAtZero: false }
Function { id: boxGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0][i++] ?? 1e9" }
Pack { id: k; capacity: 2 }
Pack { id: k2; capacity: 3 }
Unpack { id: u }
Leave { id: out }
Leave { id: shell }
Report { id: r }

Pipe { from: a.outlet; to: k.inlet }
Pipe { from: box.outlet; to: k.inPacket }
Pipe { from: k.outlet; to: k2.inPacket }
Pipe { from: b.outlet; to: k2.inlet }
Pipe { from: k2.outlet; to: u.inlet }
Pipe { from: u.outlet; to: out.inlet }
Pipe { from: u.outPack; to: shell.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: boxGaps.measures[0]; to: box.parameterDuration }
Wire { from: u.measureWait; to: r.parameters[0] }
