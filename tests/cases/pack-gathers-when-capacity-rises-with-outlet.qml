// One value raises C from 1 to 4 and opens the outlet, the outlet first. Traced: three items wait, so the packet
// leaves with 4.
// expect k.measureLastLoad = 4

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1, 1, 1][i++] ?? 1e9" }
Arrive { id: box; beginAtZero: false }
Function { id: boxGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0][i++] ?? 1e9" }
Queue { id: q }
Meter { id: exit }
Pack { id: k; sufficiency: 1 }
Leave { id: out }
Function { id: f; numParameters: 0; numMeasures: 2; code: "M = [STEP(1, 10), 1 + STEP(3, 10)]" }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outlet; to: k.inlet }
Pipe { from: k.outlet; to: exit.inlet }
Pipe { from: exit.outlet; to: out.inlet }
Pipe { from: box.outlet; to: k.inPacket }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: boxGaps.measures[0]; to: box.parameterDuration }
Wire { from: f.measures[0]; to: exit.parameterCapacity }
Wire { from: f.measures[1]; to: k.parameterCapacity }
