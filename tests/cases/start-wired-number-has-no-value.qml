// A wired Number ignores its constant. Traced: the only row is the sojourn at 4.
// expect r.rows.v = [0]
// expect r.rows.time = [4]

Steering { id: run; duration: 10 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [4][i++] ?? 1e9" }
Leave { id: out }
Number { id: n; value: 9 }
Report { id: r }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: out.measureSojourn; to: n.parameterValue }
Wire { from: n.measureValue; to: r.parameters[0] }
