// B = 5 with C = 2. Traced: full packets leave at 2 and 4.
// expect r.rows.time = [2, 4]
// expect k.measureLoad = 1
// expect k.measureHasPackage = 1

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1, 1, 1, 1][i++] ?? 1e9" }
Provide { id: box }
Pack { id: k; capacity: 2; sufficiency: 5 }
Leave { id: out }
Report { id: r }

Pipe { from: a.outlet; to: k.inlet }
Pipe { from: k.outlet; to: out.inlet }
Pipe { from: box.outlet; to: k.inPacket }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: k.measureLastLoad; to: r.parameters[0] }
