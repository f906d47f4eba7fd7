// Brent minimizes a SummaryStatistics mean. Traced: the mean of (G - 1)^2 and (G - 3)^2 is least at 2.
// expect b.measureBest = 2 +- 0.001

Steering { id: run; duration: 4; editions: 20; replications: 2 }
BrentOptimize { id: b; lower: 0; upper: 10 }
Function { id: f; numParameters: 2; code: "M[0] = (P[0] - 1 - 2 * P[1]) ** 2" }
Statistics { id: s; timeAverage: true }
SummaryStatistics { id: u }

Wire { from: b.measureGuess; to: f.parameters[0] }
Wire { from: run.measureReplication; to: f.parameters[1] }
Wire { from: f.measures[0]; to: s.parameters[0] }
Wire { from: s.measures[0]; to: u.parameterValue }
Wire { from: u.measureMean; to: b.parameterObjective }
