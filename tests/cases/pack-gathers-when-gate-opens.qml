// Four items wait behind a gate that opens at 10; the Pack has a packet, B = 1 and C = 3. Traced: loads 3 and 1.
// expect r.rows.v = [3, 1]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1, 1, 1][i++] ?? 1e9" }
Provide { id: box }
Queue { id: q }
Decide { id: d }
Pack { id: k; capacity: 3; sufficiency: 1 }
Leave { id: out }
Function { id: gate; numParameters: 0; code: "M[0] = -1 + STEP(1, 10)" }
Report { id: r }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outlet; to: d.inlet }
Pipe { from: d.outlets[0]; to: k.inlet }
Pipe { from: k.outlet; to: out.inlet }
Pipe { from: box.outlet; to: k.inPacket }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: gate.measures[0]; to: d.parameterSelectedOutlet }
Wire { from: k.measureLastLoad; to: r.parameters[0] }
