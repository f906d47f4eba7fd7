// Warm-up 5 and width 20 on a count that rises every 10. Traced: [5,25) averages 2, [25,45) averages 4, the rest is
// dropped.
// expect r.rows.v = [2, 4]
// expect r.rows.time = [25, 45]
// expect s.inputs[0].mean = 3

Steering { id: run; duration: 50 }
Arrive { id: a; duration: 10 }
Leave { id: out }
Statistics { id: s; timeAverage: true; warmupWidth: 5; batchWidth: 20; numBatches: 9 }
Report { id: r }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: out.measureNumPassed; to: s.parameters[0] }
Wire { from: s.measures[0]; to: r.parameters[0] }
