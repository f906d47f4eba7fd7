// SummaryStatistics on batch means. Traced: the values are RN, six in all, mean 1, SD 1, half-width t(2) / sqrt 3,
// upper quartile 1.5.
// expect u.measureN = 6
// expect u.measureSd = 1
// expect u.measureHalfWidth = 2.484138 +- 1e-5
// expect u.measureQuantile = 1.5
// expect none.measureMean = null

Steering { id: run; duration: 40; replications: 3 }
Statistics { id: s; timeAverage: true; numBatches: 2 }
SummaryStatistics { id: u; quantile: 0.75 }
SummaryStatistics { id: none }

Wire { from: run.measureReplication; to: s.parameters[0] }
Wire { from: s.measures[0]; to: u.parameterValue }
Wire { from: s.measures[1]; to: none.parameterValue }
