// Equal priorities halt latest first and resume earliest first. Traced: the job of time 1 keeps running to 11, then 2
// (7 left) ends at 18, then 3 (8 left) at 26.
// expect r.rows.time = [11, 18, 26]
// expect r.rows.v = [10, 16, 23]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1, 1][i++] ?? 1e9" }
Set { id: s; attribute: "k"; value: 1 }
Perform { id: p; duration: 10; haltExcess: true; criterion: "k" }
Leave { id: out }
Function { id: c; numParameters: 0; code: "M[0] = 3 + STEP(-2, 5)" }
Report { id: r }

Pipe { from: a.outlet; to: s.inlet }
Pipe { from: s.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: c.measures[0]; to: p.parameterCapacity }
Wire { from: out.measureSojourn; to: r.parameters[0] }
