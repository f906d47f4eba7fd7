// An explicit width in a run that ends with its last event, at 25. Traced: two whole batches with levels 1 and 2.
// expect r.rows.v = [1, 2]

Steering { id: run; duration: Infinity }
Provide { id: a }
Meter { id: m; capacity: 3 }
Perform { id: p }
Leave { id: out }
Function { id: d; numParameters: 0; init: "i = 0"; code: "M[0] = [10, 10, 5][i++] ?? 1e9" }
Statistics { id: s; timeAverage: true; batchWidth: 10 }
Report { id: r }

Pipe { from: a.outlet; to: m.inlet }
Pipe { from: m.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }

Wire { from: d.measures[0]; to: p.parameterDuration }
Wire { from: m.measureNumPassed; to: s.parameters[0] }
Wire { from: s.measures[0]; to: r.parameters[0] }
