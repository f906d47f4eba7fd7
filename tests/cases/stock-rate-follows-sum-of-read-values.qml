// Durations 3 and 5 come from a Function that the server reads, with no draw; their sum is a rate. Traced: 3 from 0.5
// and 8 from 2.5 give 6 + 12.
// expect s.measureLevel = 18
// expect t.measureLevel = 18

Steering { id: run; duration: 4 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0.5, 2][i++] ?? 1e9" }
Perform { id: p; capacity: 2 }
Leave { id: done }
Function { id: u; numParameters: 0; init: "i = 0"; code: "M[0] = [3, 5][i++] ?? 1e9" }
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
Wire { from: u.measures[0]; to: p.parameterDuration }
Wire { from: u.measures[0]; to: g.parameterValue }
Wire { from: g.measureAggregate; to: f.parameterRate }
