// Only a starting value in three arithmetic batches. Traced: it counts, so the mean is 4, also for a
// SummaryStatistics behind it.
// expect s.inputs[0].mean = 4
// expect u.measureMean = 4

Steering { id: run; duration: 30 }
Number { id: n; value: 4 }
Statistics { id: s; numBatches: 3 }
SummaryStatistics { id: u }

Wire { from: n.measureValue; to: s.parameters[0] }
Wire { from: s.measures[0]; to: u.parameterValue }
