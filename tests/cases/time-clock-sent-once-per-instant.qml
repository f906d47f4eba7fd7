// T is sent when the clock moves. Traced: the initial 0, one 3 for two events, 7, and the end at 10; F is 0 then 1.
// expect r.rows.v = [0, 3, 7, 10]
// expect f.rows.v = [0, 1]
// expect f.rows.time = [0, 10]

Steering { id: run; duration: 10 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [3, 0, 4][i++] ?? 1e9" }
Leave { id: out }
Report { id: r }
Report { id: f }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: run.measureCurrentVirtualTime; to: r.parameters[0] }
Wire { from: run.measureFinished; to: f.parameters[0] }
