// Cumulative batches of two records. Traced: a count from 0 to 6 gains 2 in each.
// expect r.rows.v = [2, 2, 2]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1, 1, 1, 1, 1][i++] ?? 1e9" }
Leave { id: out }
Statistics { id: s; cumulative: true; timeWidths: false; numBatches: 3 }
Report { id: r }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: out.measureNumPassed; to: s.parameters[0] }
Wire { from: s.measures[0]; to: r.parameters[0] }
