// One Queue supplies packets and items. Traced: every third entity is a packet, so packets of two leave at 3 and 6.
// expect r.rows.time = [3, 6]
// expect r.rows.v = [2, 2]
// expect k.measureHasPackage = 1
// expect k.measureLoad = 0

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1, 1, 1, 1, 1, 1][i++] ?? 1e9" }
Queue { id: q }
Pack { id: k; capacity: 2 }
Leave { id: out }
Report { id: r }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outlet; to: k.inlet }
Pipe { from: k.outlet; to: out.inlet }
Pipe { from: q.outlet; to: k.inPacket }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: out.measureSojourn; to: r.parameters[0] }
