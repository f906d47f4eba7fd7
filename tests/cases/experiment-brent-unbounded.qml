// Brent without bounds starts at 0. Traced: the parabola's low point is -40.
// expect @0 b.measureGuess = 0
// expect b.measureBest = -40 +- 0.01

Steering { id: run; duration: 1; editions: 50 }
BrentOptimize { id: b }
Function { id: f; code: "M[0] = (P[0] + 40) ** 2" }

Wire { from: b.measureGuess; to: f.parameters[0] }
Wire { from: f.measures[0]; to: b.parameterObjective }
