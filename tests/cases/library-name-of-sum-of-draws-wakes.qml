// A Function reads by name a sum of drawn durations (always 4). Traced: it is woken at 5 and 10.
// expect r.rows.v = [0, 4, 8]
// expect r.rows.time = [0, 5, 10]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [5, 5][i++] ?? 1e9" }
Perform { id: p }
Leave { id: done }
RandomDiscrete { id: u; probabilities: [1]; values: [4] }
Aggregate { id: g; code: "A += V"; init: 0 }
Function { id: f; numParameters: 0; code: 'M[0] = VAR("g")' }
Report { id: r }

Pipe { from: a.outlet; to: p.inlet }
Pipe { from: p.outlet; to: done.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: u.measureRandomVariate; to: p.parameterDuration }
Wire { from: u.measureRandomVariate; to: g.parameterValue }
Wire { from: f.measures[0]; to: r.parameters[0] }
