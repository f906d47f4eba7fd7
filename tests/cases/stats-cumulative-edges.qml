// Counts fall exactly on batch edges, after a warm-up of 10. Traced: each half-open batch gains 1, and edges send no
// T.
// expect r.rows.v = [1, 1, 1]
// expect r.rows.time = [20, 30, 40]

Steering { id: run; duration: 40 }
Arrive { id: a; duration: 10 }
Leave { id: out }
Statistics { id: s; cumulative: true; warmupWidth: 10; numBatches: 3 }
Report { id: r }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: out.measureNumPassed; to: s.parameters[0] }
Wire { from: s.measures[0]; to: r.parameters[0] }
