// A Report that clears between runs but not editions. Traced: the last run of edition 0 survives the first of edition
// 1, and the second clears both.
// expect r.rows.v = [1]
// expect k.rows.v = [0, 1]
// expect all.rows.v = [0, 1, 0, 1]

Steering { id: run; duration: 5; replications: 2; editions: 2 }
Report { id: r; clearBetweenEditions: false }
Report { id: k; clearBetweenReplications: false }
Report { id: all; clearBetweenReplications: false; clearBetweenEditions: false }

Wire { from: run.measureReplication; to: r.parameters[0] }
Wire { from: run.measureReplication; to: k.parameters[0] }
Wire { from: run.measureReplication; to: all.parameters[0] }
