// A rising objective with a first guess on the upper bound. Traced: the best is the lower bound.
// expect @0 b.measureGuess = 6
// expect b.measureBest = 2 +- 0.001

Steering { id: run; duration: 1; editions: 40 }
BrentOptimize { id: b; lower: 2; upper: 6; init: 6 }

Wire { from: b.measureGuess; to: b.parameterObjective }
