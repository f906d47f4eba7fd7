// Batch widths that doubles cannot hold. Traced: 49 batches are asked for and 10 of width 0.1 tile a run of 1.
// expect r.rows.length = 49
// expect q.rows.length = 10

Steering { id: run; duration: 1 }
Number { id: n; value: 1 }
Statistics { id: s; timeAverage: true; numBatches: 49 }
Statistics { id: w; timeAverage: true; batchWidth: 0.1 }
Report { id: r }
Report { id: q }

Wire { from: n.measureValue; to: s.parameters[0] }
Wire { from: n.measureValue; to: w.parameters[0] }
Wire { from: s.measures[0]; to: r.parameters[0] }
Wire { from: w.measures[0]; to: q.parameters[0] }
