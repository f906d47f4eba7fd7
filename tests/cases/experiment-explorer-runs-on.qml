// The last yield returns false. Traced: editions use 1, 2, 3, and the last shows the 99 set afterwards.
// expect editions = 3
// expect @1 e.measures[0] = 2
// expect e.measures[0] = 99
// expect s.inputs[0].mean = 3

Steering { id: run; duration: 5; editions: 3 }
Explorer { id: e; code: "M[0] = 1; while (yield) M[0]++; M[0] = 99" }
Statistics { id: s }

Wire { from: e.measures[0]; to: s.parameters[0] }
