// The preferred way passes a Meter and is refused by a Decide. Traced: the other way finds no meterTime, and the
// Meter stays at 0.
// expect r.rows.length = 0
// expect out.measureNumPassed = 1
// expect m.measureNumPassed = 0

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [3][i++] ?? 1e9" }
Meter { id: m }
Decide { id: d }
Get { id: g; attribute: "meterTime" }
Leave { id: out }
Leave { id: x }
Report { id: r }

Pipe { from: a.outlet; to: g.inlet }
Pipe { from: g.outlet; to: out.inlet }
Pipe { from: a.outlet; to: m.inlet }
Pipe { from: m.outlet; to: d.inlet }
Pipe { from: d.outlets[0]; to: x.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: g.measureValue; to: r.parameters[0] }
