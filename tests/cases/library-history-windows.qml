// Samples of a level 2t at 0 to 4 and 4.5. Traced: sum 29, window mean 4, area 20.25, the sample before 2.7 is 4, the
// future 0.
// expect f.measures[0] = 29
// expect f.measures[1] = 4
// expect f.measures[2] = 20.25
// expect f.measures[3] = 4
// expect f.measures[4] = 0
// expect f.measures[5] = null

Steering { id: run; duration: 4.5 }
Stock { id: s }
Flow { id: g; rate: 2 }
Function { id: f; numParameters: 0; numMeasures: 6; code: 'M = [RUNSUM("s"), RUNMEAN("s", 1, 3), RUNCUM("s"), HISTORY("s", 2.7), HISTORY("s", 9), RUNMAX("s", NAN, 9)]' }

Pipe { from: g.outlet; to: s.inlet }
