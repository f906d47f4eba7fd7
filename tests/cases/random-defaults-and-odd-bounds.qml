// EV and ESD from formulas: defaults, floors, a one-point Poisson, a far tail and a point mass on a bound.
// expect a.measureExpectedValue = 4.48168907 +- 1e-7
// expect b.measureExpectedValue = 5
// expect c.measureExpectedValue = 1
// expect c.measureExpectedStdDev = 0.70710678 +- 1e-7
// expect d.measureExpectedValue = 2
// expect d.measureExpectedStdDev = 0
// expect e.measureExpectedValue = 1001
// expect f.measureExpectedValue = 1.25
// expect g.measureExpectedValue = 0.58197671 +- 1e-7
// expect h.measureExpectedValue = 1.25
// expect i.measureExpectedValue = 3
// expect j.measureExpectedStdDev = 1
// expect k.measureExpectedValue = 1
// expect l.measureExpectedStdDev = 0.5

Steering { id: run; duration: 1 }
RandomLognormal { id: a }
RandomPERT { id: b; lower: 2; upper: 8 }
RandomUniform { id: c; lower: 0.5; upper: 2.5; floor: true }
RandomPoisson { id: d; mean: 3; lower: 1.5; upper: 2 }
RandomExponential { id: e; lower: 1000 }
RandomContinuous { id: f; values: [0, 1, 1, 2]; lower: 1 }
RandomExponential { id: g; floor: true }
RandomPiecewiseLinear { id: h; values: "0,1,1,2"; densities: "1,1,3,3" }
RandomNormal { id: i; stddev: 0; mean: 3 }
RandomWeibull { id: j }
RandomGamma { id: k }
RandomDiscrete { id: l }
