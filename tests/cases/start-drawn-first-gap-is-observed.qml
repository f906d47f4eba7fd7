// The first gap is drawn during start-up. Traced: it is a variate, not an initial value, so three draws of 10 are
// summed and counted.
// expect r.rows.v = [10, 10, 10]
// expect g.measureAggregate = 30
// expect k.measureN = 3

Steering { id: run; duration: 25 }
Arrive { id: a; beginAtZero: false }
Leave { id: out }
RandomDiscrete { id: u; probabilities: [1]; values: [10] }
Aggregate { id: g; code: "A += V"; init: 0 }
SummaryStatistics { id: k }
Report { id: r }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: u.measureRandomVariate; to: a.parameterDuration }
Wire { from: u.measureRandomVariate; to: g.parameterValue }
Wire { from: u.measureRandomVariate; to: k.parameterValue }
Wire { from: u.measureRandomVariate; to: r.parameters[0] }
