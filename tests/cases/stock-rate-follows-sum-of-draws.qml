// A sum of drawn durations (always 4) is a rate, wired in one Flow and named in another. Traced: 4 from 0.5 and 8
// from 2.5 give 8 + 12.
// expect g.measureAggregate = 8
// expect s.measureLevel = 20
// expect t.measureLevel = 20

Steering { id: run; duration: 4 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0.5, 2][i++] ?? 1e9" }
Perform { id: p; capacity: 2 }
Leave { id: done }
RandomDiscrete { id: u; probabilities: [1]; values: [4] }
Aggregate { id: g; code: "A += V"; init: 0 }
Flow { id: f }
Flow { id: h; rate: 'VAR("g")' }
Stock { id: s }
Stock { id: t }

Pipe { from: a.outlet; to: p.inlet }
Pipe { from: p.outlet; to: done.inlet }
Pipe { from: f.outlet; to: s.inlet }
Pipe { from: h.outlet; to: t.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: u.measureRandomVariate; to: p.parameterDuration }
Wire { from: u.measureRandomVariate; to: g.parameterValue }
Wire { from: g.measureAggregate; to: f.parameterRate }
