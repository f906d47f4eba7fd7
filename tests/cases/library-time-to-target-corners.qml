// A drain of level / 2 from 8. Traced: 2 ln 4 to reach 2, 3 on a grid of 0.5, and no way up.
// expect f.measures[0] = 2.772588722 +- 1e-7
// expect f.measures[1] = 3
// expect f.measures[2] = null

Steering { id: run; duration: 1 }
Stock { id: s; init: 8 }
Flow { id: g; rate: 'LEVEL("s") / 2' }
Function { id: f; numParameters: 0; numMeasures: 3; code: 'M = [TIMETOTARGET("s", 2, "g"), TIMETOTARGET("s", 2, "g", 0.5), TIMETOTARGET("s", 9, "g")]' }

Pipe { from: s.outlet; to: g.inlet }
