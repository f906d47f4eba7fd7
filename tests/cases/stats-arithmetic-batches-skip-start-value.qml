// A starting 0 and one later value in the last batch. Traced: the input does receive something else, so only 1
// counts.
// expect s.inputs[0].mean = 1
// expect r.rows.v = [1]
// expect u.measureMean = 1

Steering { id: run; duration: 30 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [25][i++] ?? 1e9" }
Leave { id: out }
Statistics { id: s; numBatches: 3 }
Report { id: r }
SummaryStatistics { id: u }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: out.measureNumPassed; to: s.parameters[0] }
Wire { from: s.measures[0]; to: r.parameters[0] }
Wire { from: s.measures[0]; to: u.parameterValue }
