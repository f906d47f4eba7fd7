// Two Functions halve and copy in a circle. Traced from 8: 4, 2, 1, 0, and a last 0 that returns unchanged.
// expect f.measures[0] = 0
// expect r.rows.v = [4, 2, 1, 0, 0]

Steering { id: run; duration: 10 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [8][i++] ?? 1e9" }
Meter { id: m }
Leave { id: out }
Function { id: f; numParameters: 2; code: "M[0] = Math.floor((P[1] >= 0 ? P[1] : P[0]) / 2)" }
Function { id: g }
Report { id: r }

Pipe { from: a.outlet; to: m.inlet }
Pipe { from: m.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: m.measureLastTime; to: f.parameters[0] }
Wire { from: f.measures[0]; to: g.parameters[0] }
Wire { from: g.measures[0]; to: f.parameters[1]; noPull: true }
Wire { from: f.measures[0]; to: r.parameters[0] }
