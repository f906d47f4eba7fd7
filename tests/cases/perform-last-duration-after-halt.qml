// A job of 10 is halted from 4 to 9. Traced: it ends at 15 with lastDuration 10.
// expect g.measureValue = 10
// expect out.measureSojourn = 15

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0][i++] ?? 1e9" }
Perform { id: p; duration: 10; haltExcess: true }
Get { id: g; attribute: "lastDuration" }
Leave { id: out }
Function { id: c; numParameters: 0; code: "M[0] = 1 + STEP(-1, 4) + STEP(1, 9)" }

Pipe { from: a.outlet; to: p.inlet }
Pipe { from: p.outlet; to: g.inlet }
Pipe { from: g.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: c.measures[0]; to: p.parameterCapacity }
