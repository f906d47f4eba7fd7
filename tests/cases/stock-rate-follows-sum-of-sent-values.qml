// A sum of passing times is a rate. Traced: 0.5 from 0.5 and 3 from 2.5 give 1 + 4.5.
// expect s.measureLevel = 5.5
// expect t.measureLevel = 5.5

Steering { id: run; duration: 4 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0.5, 2][i++] ?? 1e9" }
Meter { id: m }
Leave { id: done }
Aggregate { id: g; code: "A += V"; init: 0 }
Flow { id: f }
Flow { id: h; rate: 'VAR("g")' }
Stock { id: s }
Stock { id: t }

Pipe { from: a.outlet; to: m.inlet }
Pipe { from: m.outlet; to: done.inlet }
Pipe { from: f.outlet; to: s.inlet }
Pipe { from: h.outlet; to: t.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: m.measureLastTime; to: g.parameterValue }
Wire { from: g.measureAggregate; to: f.parameterRate }
