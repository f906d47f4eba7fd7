// Three jobs halt at 5 and E opens for two at 8. Traced: remaining 25 and 15 leave; 5 resumes at 20 and ends at 25.
// expect r.rows.v = [25, 15]
// expect out.measureSojourn = 25

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0, 0, 0][i++] ?? 1e9" }
Perform { id: p; haltExcess: true }
Meter { id: m }
Get { id: g; attribute: "remainingDuration" }
Leave { id: out }
Leave { id: gone }
Function { id: d; numParameters: 0; init: "i = 0"; code: "M[0] = [20, 30, 10][i++] ?? 1e9" }
Function { id: c; numParameters: 0; code: "M[0] = 3 + STEP(-3, 5) + STEP(3, 20)" }
Function { id: e; numParameters: 0; code: "M[0] = 0 + STEP(2, 8)" }
Report { id: r }

Pipe { from: a.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }
Pipe { from: p.outEvict; to: m.inlet }
Pipe { from: m.outlet; to: g.inlet }
Pipe { from: g.outlet; to: gone.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: d.measures[0]; to: p.parameterDuration }
Wire { from: c.measures[0]; to: p.parameterCapacity }
Wire { from: e.measures[0]; to: m.parameterCapacity }
Wire { from: g.measureValue; to: r.parameters[0] }
