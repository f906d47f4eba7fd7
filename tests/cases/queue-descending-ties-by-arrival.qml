// Equal keys in a descending Queue of 3 that shrinks to 2. Traced: the latest is evicted at 5 (wait 2), the others go
// in arrival order at 10.
// expect r.rows.v = [2, 9, 8]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1, 1][i++] ?? 1e9" }
Set { id: s; attribute: "k"; value: 1 }
Queue { id: q; criterion: "k"; ascending: false; evictExcess: true }
Meter { id: g }
Leave { id: out }
Function { id: c; numParameters: 0; code: "M[0] = 0 + STEP(9, 10)" }
Function { id: room; numParameters: 0; code: "M[0] = 3 + STEP(-1, 5)" }
Report { id: r }

Pipe { from: a.outlet; to: s.inlet }
Pipe { from: s.outlet; to: q.inlet }
Pipe { from: q.outlet; to: g.inlet }
Pipe { from: g.outlet; to: out.inlet }
Pipe { from: q.outEvict; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: c.measures[0]; to: g.parameterCapacity }
Wire { from: room.measures[0]; to: q.parameterCapacity }
Wire { from: q.measureWait; to: r.parameters[0] }
