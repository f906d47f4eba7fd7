// Stages far shorter than dt, read between steps too. Closed form, 0.5 after the jump: 10(1 - e^-5) for the smoothing,
// and with a = 1.5 for the delay, 10(1 - e^-a (1 + a + a²/2)).
// expect smoothed.measures[0] = 9.932620530 +- 1e-6
// expect delayed.measures[0] = 1.911531695 +- 1e-6
// expect instant.measures[0] = 10

Function { id: smoothed; numParameters: 0; code: "M[0] = SMOOTH(STEP(10, 2), 0.1)" }
Function { id: delayed; numParameters: 0; code: "M[0] = DELAY3(STEP(10, 2), 1)" }
Function { id: instant; numParameters: 0; code: "M[0] = DELAYN(STEP(10, 2), 1e-30, 50)" }
Steering { duration: 2.5; integration: "rk4" }
