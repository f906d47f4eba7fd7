// EV follows a wired mean. Traced: 3 from the start and 5 from 10, a time average of 4.
// expect s.inputs[0].mean = 4
// expect e.measureExpectedStdDev = 5

Steering { id: run; duration: 20 }
RandomExponential { id: e }
Function { id: mu; numParameters: 0; code: "M[0] = 3 + STEP(2, 10)" }
Statistics { id: s; timeAverage: true }

Wire { from: mu.measures[0]; to: e.parameterMean }
Wire { from: e.measureExpectedValue; to: s.parameters[0] }
