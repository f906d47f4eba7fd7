// The bounds come from wires and the objective from MM. The golden section of [2, 12] is 5.82; the minimum is at 9.
// expect @0 search.measureGuess = 5.82 +- 0.001
// expect search.measureBest = 9 +- 1e-6

BrentOptimize { id: search }
Number { id: low; value: 2 }
Function { id: high; code: "M[0] = P[0] + 10" }
Function { id: cost; code: "M[0] = (P[0] - 9) * (P[0] - 9)" }
Statistics { id: result }
Steering { duration: 1; editions: 8; replications: 3 }

Wire { from: low.measureValue; to: search.parameterLower }
Wire { from: low.measureValue; to: high.parameters[0] }
Wire { from: high.measures[0]; to: search.parameterUpper }
Wire { from: search.measureGuess; to: cost.parameters[0] }
Wire { from: cost.measures[0]; to: result.parameters[0] }
Wire { from: result.measures[1]; to: search.parameterObjective }
