// Preemptive LIFO with E piped. Traced: loads 1, 2, 1, 0; the victim has 6 left.
// expect l.rows.v = [0, 1, 2, 1, 0]
// expect g.measureValue = 6

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0, 4][i++] ?? 1e9" }
Perform { id: p; duration: 10; preemptive: true; criterion: "lastEntryTime"; ascending: false }
Get { id: g; attribute: "remainingDuration" }
Leave { id: out }
Leave { id: gone }
Report { id: l }

Pipe { from: a.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }
Pipe { from: p.outEvict; to: g.inlet }
Pipe { from: g.outlet; to: gone.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: p.measureLoad; to: l.parameters[0] }
