// MM is sent when an edition ends, and a Report and a Histogram still take it. The edition's number is its mean.
// expect means.rows.v = [0, 1, 2]
// expect means.rows.ed = [0, 1, 2]
// expect means.rows.time = [5, 5, 5]
// expect bars.inputs[0].edges = [0, 1, 2, 3]

Statistics { id: number }
Report { id: means; clearBetweenEditions: false; clearBetweenReplications: false }
Histogram { id: bars }
Steering { id: run; duration: 5; editions: 3; replications: 2 }

Wire { from: run.measureEdition; to: number.parameters[0] }
Wire { from: number.measures[1]; to: means.parameters[0] }
Wire { from: number.measures[1]; to: bars.parameters[0] }
