// Both outlets of a Lineup lead to one single server. Traced: both accept at 0, the first takes the place, the second
// waits until 10; the next pair enters then and goes at 20 and 30.
// expect r.rows.time = [10, 20, 30, 40]
// expect r.rows.v = [10, 20, 29, 39]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0, 1][i++] ?? 1e9" }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0, 1][i++] ?? 1e9" }
Lineup { id: l }
Perform { id: p; duration: 10 }
Leave { id: out }
Report { id: r }

Pipe { from: a.outlet; to: l.inlets[0] }
Pipe { from: b.outlet; to: l.inlets[1] }
Pipe { from: l.outlets[0]; to: p.inlet }
Pipe { from: l.outlets[1]; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: out.measureSojourn; to: r.parameters[0] }
