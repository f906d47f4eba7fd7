// A Function is switched off by a Number defined after its trigger. Traced: all initial values are stored first, so
// it never evaluates.
// expect r.rows.length = 0

Steering { id: run; duration: 25 }
Number { id: x; value: 3 }
Function { id: f }
Number { id: off; value: 0 }
Report { id: r }

Wire { from: x.measureValue; to: f.parameters[0] }
Wire { from: off.measureValue; to: f.parameterActive }
Wire { from: f.measures[0]; to: r.parameters[0] }
