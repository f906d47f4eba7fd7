// C falls from 5 to 2 while three items are packed. Traced: the packet is then full and leaves at 10 with all three.
// expect r.rows.v = [3]
// expect r.rows.time = [10]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1, 1][i++] ?? 1e9" }
Arrive { id: box; beginAtZero: false }
Function { id: boxGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0][i++] ?? 1e9" }
Pack { id: k }
Leave { id: out }
Function { id: size; numParameters: 0; code: "M[0] = 5 + STEP(-3, 10)" }
Report { id: r }

Pipe { from: a.outlet; to: k.inlet }
Pipe { from: k.outlet; to: out.inlet }
Pipe { from: box.outlet; to: k.inPacket }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: boxGaps.measures[0]; to: box.parameterDuration }
Wire { from: size.measures[0]; to: k.parameterCapacity }
Wire { from: k.measureLastLoad; to: r.parameters[0] }
