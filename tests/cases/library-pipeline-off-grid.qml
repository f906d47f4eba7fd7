// A load from 0.3 to 2.8 is delayed by 1.5. Traced: the delayed area is 2.5 too.
// expect s.inputs[0].mean = 0.25
// expect r.rows.time = [0, 1.8, 4.3]

Steering { id: run; duration: 10 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0.3][i++] ?? 1e9" }
Perform { id: p; duration: 2.5 }
Leave { id: out }
Function { id: f; code: "M[0] = DELAYP(P[0], 1.5)" }
Statistics { id: s; timeAverage: true }
Report { id: r }

Pipe { from: a.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: p.measureLoad; to: f.parameters[0] }
Wire { from: f.measures[0]; to: s.parameters[0] }
Wire { from: f.measures[0]; to: r.parameters[0]; noPushRepeats: true }
