// One SMOOTH in a loop keeps a state per visit. Traced with tau 2 from 0: three quarters of 4 and 8; DELAY1 likewise.
// expect f.measures[0] = 3
// expect f.measures[1] = 6
// expect f.measures[2] = 3

Steering { id: run; duration: 2 }
Function { id: f; numParameters: 0; numMeasures: 3; code: "for (let k = 0; k < 2; k++) M[k] = SMOOTH(4 * (k + 1), 2, 0); M[2] = DELAY1(4, 2, 0)" }
