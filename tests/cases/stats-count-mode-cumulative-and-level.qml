// Count-mode batches of two after one record. Traced for times 1, 2, 4, 8, 16, 32: means 3 and 12, sent at the end;
// 32 is dropped.
// expect r.rows.v = [3, 12]
// expect r.rows.time = [100, 100]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1, 2, 4, 8, 16][i++] ?? 1e9" }
Meter { id: m }
Leave { id: out }
Statistics { id: s; timeWidths: false; warmupWidth: 1; batchWidth: 2 }
Report { id: r }

Pipe { from: a.outlet; to: m.inlet }
Pipe { from: m.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: m.measureLastTime; to: s.parameters[0] }
Wire { from: s.measures[0]; to: r.parameters[0] }
