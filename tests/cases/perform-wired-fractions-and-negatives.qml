// Capacity 2.9 means 2 and duration -4 means 0. Traced: jobs 5, 7, -4 end at 5, 5, 7.
// expect r.rows.time = [5, 5, 7]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0, 0, 0][i++] ?? 1e9" }
Queue { id: q }
Perform { id: p }
Number { id: c; value: 2.9 }
Leave { id: out }
Function { id: d; numParameters: 0; init: "i = 0"; code: "M[0] = [5, 7, -4][i++] ?? 1e9" }
Report { id: r }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: c.measureValue; to: p.parameterCapacity }
Wire { from: d.measures[0]; to: p.parameterDuration }
Wire { from: out.measureSojourn; to: r.parameters[0] }
