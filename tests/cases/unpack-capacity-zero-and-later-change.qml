// Unpack's C is 0 for the first packet and 2 for the second, and rises while it is emptied. Traced: 3 and then 1 item
// stay inside.
// expect r.rows.v = [3, 1]
// expect r.rows.time = [5, 19]
// expect out.measureNumPassed = 2

Steering { id: run; duration: 100 }
Arrive { id: a; duration: 1 }
Arrive { id: box; beginAtZero: false }
Function { id: boxGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [5, 10][i++] ?? 1e9" }
Queue { id: q }
Pack { id: k; capacity: 3 }
Unpack { id: u }
Perform { id: p; duration: 4 }
Get { id: g; attribute: "innerEntitiesLength" }
Leave { id: out }
Leave { id: shell }
Function { id: c; numParameters: 0; code: "M[0] = 0 + STEP(2, 10) + STEP(7, 16)" }
Report { id: r }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outlet; to: k.inlet }
Pipe { from: k.outlet; to: u.inlet }
Pipe { from: u.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }
Pipe { from: box.outlet; to: k.inPacket }
Pipe { from: u.outPack; to: g.inlet }
Pipe { from: g.outlet; to: shell.inlet }

Wire { from: boxGaps.measures[0]; to: box.parameterDuration }
Wire { from: c.measures[0]; to: u.parameterCapacity }
Wire { from: g.measureValue; to: r.parameters[0] }
