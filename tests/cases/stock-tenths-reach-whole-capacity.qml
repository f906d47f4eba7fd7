// A Stock fills to its bound of 1 by tenths and is a server's capacity. Traced: the job starts at 1 and ends at 1.5.
// expect out.measureSojourn = 1.5

Steering { id: run; duration: 2; dt: 0.1 }
Stock { id: s; upper: 1 }
Flow { id: f; rate: 1 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0][i++] ?? 1e9" }
Perform { id: p; duration: 0.5 }
Leave { id: out }

Pipe { from: f.outlet; to: s.inlet }
Pipe { from: a.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: s.measureLevel; to: p.parameterCapacity }
