// A drawn duration (always 4) resets a Meter, whose count of 0 opens a Decide elsewhere. Traced: the waiting entity
// leaves at 10.
// expect r.rows.time = [10]

Steering { id: run; duration: 100 }
Arrive { id: c; beginAtZero: false }
Function { id: cGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0][i++] ?? 1e9" }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [10][i++] ?? 1e9" }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1][i++] ?? 1e9" }
Meter { id: m }
Perform { id: p }
Decide { id: d }
Leave { id: out }
Leave { id: done }
RandomDiscrete { id: u; probabilities: [1]; values: [4] }
Aggregate { id: g; init: 0 }
Report { id: r }

Pipe { from: c.outlet; to: m.inlet }
Pipe { from: m.outlet; to: done.inlet }
Pipe { from: a.outlet; to: p.inlet }
Pipe { from: p.outlet; to: done.inlet }
Pipe { from: b.outlet; to: d.inlet }
Pipe { from: d.outlets[0]; to: out.inlet }

Wire { from: cGaps.measures[0]; to: c.parameterDuration }
Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: u.measureRandomVariate; to: p.parameterDuration }
Wire { from: u.measureRandomVariate; to: g.parameterValue }
Wire { from: g.measureAggregate; to: m.parameterReset }
Wire { from: m.measureNumPassed; to: d.parameterSelectedOutlet }
Wire { from: out.measureSojourn; to: r.parameters[0] }
