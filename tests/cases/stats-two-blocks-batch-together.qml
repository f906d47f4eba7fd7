// Batch means of two Statistics blocks meet in a deferred sum. Traced: one sum per batch, 2 and 4.
// expect u.measureN = 2
// expect u.measureMean = 3

Steering { id: run; duration: 20 }
Arrive { id: a; duration: 10 }
Leave { id: out }
Statistics { id: s; timeAverage: true; numBatches: 2 }
Statistics { id: t; timeAverage: true; numBatches: 2 }
Function { id: f; numParameters: 2; deferredEvaluation: true; code: "M[0] = P[0] + P[1]" }
SummaryStatistics { id: u }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: out.measureNumPassed; to: s.parameters[0] }
Wire { from: out.measureNumPassed; to: t.parameters[0] }
Wire { from: s.measures[0]; to: f.parameters[0] }
Wire { from: t.measures[0]; to: f.parameters[1] }
Wire { from: f.measures[0]; to: u.parameterValue }
