// Each unpacked item reads its own patience: 9, 2, 5, and O is unpiped. Traced: reneges at 5, 8, 12, then the shell
// goes.
// expect r.rows.time = [5, 8, 12]
// expect r.rows.v = [3, 5, 11]
// expect l.rows.v = [0, 3, 2, 1, 0]
// expect s.rows.time = [12]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1, 1][i++] ?? 1e9" }
Arrive { id: box; beginAtZero: false }
Function { id: boxGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0][i++] ?? 1e9" }
Pack { id: k; capacity: 3 }
Unpack { id: u }
Leave { id: out }
Leave { id: shell }
Function { id: pat; numParameters: 0; init: "i = 0"; code: "M[0] = [9, 2, 5][i++] ?? 1e9" }
Report { id: r }
Report { id: l }
Report { id: s }

Pipe { from: a.outlet; to: k.inlet }
Pipe { from: k.outlet; to: u.inlet }
Pipe { from: box.outlet; to: k.inPacket }
Pipe { from: u.outRenege; to: out.inlet }
Pipe { from: u.outPack; to: shell.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: boxGaps.measures[0]; to: box.parameterDuration }
Wire { from: pat.measures[0]; to: u.parameterRenegeDuration }
Wire { from: u.measureWait; to: r.parameters[0] }
Wire { from: u.measureLoad; to: l.parameters[0] }
Wire { from: shell.measureSojourn; to: s.parameters[0] }
