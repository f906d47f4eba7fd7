// Sampling stops after time 2. Traced: 2 is held; INITIAL keeps 5.
// expect f.measures[0] = 2
// expect f.measures[1] = 5

Steering { id: run; duration: 6 }
Function { id: f; numParameters: 0; numMeasures: 2; code: "M = [SAMPLE_IF_TRUE(TIME <= 2, TIME, -1), INITIAL(TIME + 5)]" }
