// The best speed
// BrentOptimize weighs the price of a faster machine against the time that jobs spend.

Note { id: about; text: "A machine with a mean time of s costs 225 / s, and every 100 that a\njob stays costs 1. Each edition tries one s. All editions see the same\nrandom numbers, so the cost is a smooth curve, and the search settles\nnear the exact optimum of 60."; x: 40; y: 40 }

BrentOptimize { id: meanTime; lower: 10; upper: 90; x: 690; y: 380 }
RandomExponential { id: gap; mean: 100; seed: 10000; x: 40; y: 190 }
RandomExponential { id: work; seed: 20000; x: 500; y: 80 }
Arrive { id: jobs; x: 210; y: 190; symbol: "part" }
Queue { id: line; x: 380; y: 190 }
Perform { id: machine; x: 660; y: 190 }
Leave { id: done; x: 840; y: 190 }
Statistics { id: sojourn; x: 60; y: 380 }
Function { id: cost; numRequested: 1; code: "M[0] = P[0] / 100 + 225 / P[1]"; x: 350; y: 400 }
Steering { id: steering; duration: 200000; warmup: 5000; editions: 10; replications: 5; seed: 1; x: 800; y: 40 }

Pipe { from: jobs.outlet; to: line.inlet }
Pipe { from: line.outlet; to: machine.inlet }
Pipe { from: machine.outlet; to: done.inlet }

Wire { from: meanTime.measureGuess; to: work.parameterMean }
Wire { from: gap.measureRandomVariate; to: jobs.parameterDuration }
Wire { from: work.measureRandomVariate; to: machine.parameterDuration }
Wire { from: done.measureSojourn; to: sojourn.parameters[0] }
Wire { from: sojourn.measures[1]; to: cost.parameters[0] }
Wire { from: meanTime.measureGuess; to: cost.parameters[1] }
Wire { from: cost.measures[0]; to: meanTime.parameterObjective }
