// Brent maximizes a parabola with wired bounds 10 and 20. Traced: first guess 13.82, best 17.
// expect @0 b.measureGuess = 13.82 +- 0.001
// expect b.measureBest = 17 +- 0.001

Steering { id: run; duration: 1; editions: 25 }
Number { id: lo; value: 10 }
Number { id: hi; value: 20 }
BrentOptimize { id: b; minimize: false }
Function { id: f; code: "M[0] = -((P[0] - 17) ** 2)" }

Wire { from: lo.measureValue; to: b.parameterLower }
Wire { from: hi.measureValue; to: b.parameterUpper }
Wire { from: b.measureGuess; to: f.parameters[0] }
Wire { from: f.measures[0]; to: b.parameterObjective }
