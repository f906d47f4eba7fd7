// Stages of 1/3 and 0.4 with dt 1 need smaller steps. Closed form: after a jump from 0 to 10
// both outputs rise to 10 without passing it, and are there long before the end.
// expect delayed.measures[0] = 10 +- 0.001
// expect smoothed.measures[0] = 10 +- 0.001
// expect highest.inputs.mean = [10, 10] +- 0.001

Function { id: delayed; numParameters: 0; code: "M[0] = DELAY3(STEP(10, 2), 1)" }
Function { id: smoothed; numParameters: 0; code: "M[0] = SMOOTH(STEP(10, 2), 0.4)" }
Statistics { id: highest; numParameters: 2; quantile: 1 }
Steering { duration: 20; dt: 1 }

Wire { from: delayed.measures[0]; to: highest.parameters[0] }
Wire { from: smoothed.measures[0]; to: highest.parameters[1] }
