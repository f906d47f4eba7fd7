// The mean is (10 + 14 + 30) / 3, the variance (100 + 196 + 900 - 140 - 300 - 420) / 18, and the last decile lies at
// 30 - sqrt(0.1 * 20 * 16). Without a mode the triangle is symmetric. 20000 draws.
// expect skewed.measureExpectedValue = 18 +- 1e-9
// expect skewed.measureExpectedStdDev = 4.3204938 +- 1e-6
// expect average.inputs[0].mean = 18 +- 0.15
// expect decile.inputs[0].mean = 24.3431 +- 0.3
// expect even.measureExpectedValue = 5 +- 1e-9

Arrive { id: door; duration: 1 }
Set { id: mark; attribute: "size" }
Leave { id: exit }
RandomTriangular { id: skewed; lower: 10; mode: 14; upper: 30 }
RandomTriangular { id: even; lower: 2; upper: 8 }
Statistics { id: average }
Statistics { id: decile; quantile: 0.9 }
Steering { id: steering; duration: 20000; seed: 11 }

Pipe { from: door.outlet; to: mark.inlet }
Pipe { from: mark.outlet; to: exit.inlet }

Wire { from: skewed.measureRandomVariate; to: mark.parameterValue }
Wire { from: skewed.measureRandomVariate; to: average.parameters[0] }
Wire { from: skewed.measureRandomVariate; to: decile.parameters[0] }
