// Corner values traced: even rounding, truncation, remainders, lazy IF and a user's name winning.
// expect r.rows.v = [-2, 0.12, 20, -2, -1, 9, 3, 4, 7, 5, 1, 2.67]

Steering { id: run; duration: 1 }
Number { id: n }
Function { id: f; context: "let MEAN = 7"; numMeasures: 12; code: "M = [round(-2.5), round(0.125, 2), round(25, -1), int(-2.7), MODULO(-7, 3), XIDZ(1, 0, 9), log(8, 2), IF(1, 4, nope()), MEAN, max([1, 5]), PROD([]), round(2.675, 2)]" }
Report { id: r; numParameters: 12 }

Wire { from: n.measureValue; to: f.parameters[0] }
Wire { from: f.measures[0]; to: r.parameters[0] }
Wire { from: f.measures[1]; to: r.parameters[1] }
Wire { from: f.measures[2]; to: r.parameters[2] }
Wire { from: f.measures[3]; to: r.parameters[3] }
Wire { from: f.measures[4]; to: r.parameters[4] }
Wire { from: f.measures[5]; to: r.parameters[5] }
Wire { from: f.measures[6]; to: r.parameters[6] }
Wire { from: f.measures[7]; to: r.parameters[7] }
Wire { from: f.measures[8]; to: r.parameters[8] }
Wire { from: f.measures[9]; to: r.parameters[9] }
Wire { from: f.measures[10]; to: r.parameters[10] }
Wire { from: f.measures[11]; to: r.parameters[11] }
