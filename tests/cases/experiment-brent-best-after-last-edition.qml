// The last edition's result counts for B. Traced: guesses 3.82 and 6.18 on a falling objective, so the best is 6.18.
// expect b.measureBest = 6.18 +- 0.001
// expect b.measureGuess = 6.18 +- 0.001

Steering { id: run; duration: 1; editions: 2 }
BrentOptimize { id: b; lower: 0; upper: 10 }
Function { id: f; code: "M[0] = -P[0]" }

Wire { from: b.measureGuess; to: f.parameters[0] }
Wire { from: f.measures[0]; to: b.parameterObjective }
