// A step's start is wired and moves from 10 to 6 at time 3. Traced: the level is 1 for 14 of 20.
// expect s.inputs[0].mean = 0.7

Steering { id: run; duration: 20 }
Function { id: at; numParameters: 0; code: "M[0] = 10 + STEP(-4, 3)" }
Function { id: f; code: "M[0] = STEP(1, P[0])" }
Statistics { id: s; timeAverage: true }

Wire { from: at.measures[0]; to: f.parameters[0] }
Wire { from: f.measures[0]; to: s.parameters[0] }
