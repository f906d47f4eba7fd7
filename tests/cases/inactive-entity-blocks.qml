// Inactive blocks neither give nor take. Traced: the entity passes over four preferred, inactive receivers, and the
// inactive sources send nothing.
// expect out.measureNumPassed = 1
// expect x.measureNumPassed = 0

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1][i++] ?? 1e9" }
Arrive { id: b; active: false }
Provide { id: c; active: false }
Queue { id: q; active: false }
Perform { id: p; active: false }
Set { id: s; active: false }
Decide { id: d; active: false; selectedOutlet: 0 }
Leave { id: out }
Leave { id: x }

Pipe { from: a.outlet; to: out.inlet }
Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outlet; to: x.inlet }
Pipe { from: a.outlet; to: p.inlet }
Pipe { from: p.outlet; to: x.inlet }
Pipe { from: a.outlet; to: s.inlet }
Pipe { from: s.outlet; to: x.inlet }
Pipe { from: a.outlet; to: d.inlet }
Pipe { from: d.outlets[0]; to: x.inlet }
Pipe { from: b.outlet; to: x.inlet }
Pipe { from: c.outlet; to: x.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
