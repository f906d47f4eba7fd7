// A capacity is drawn once per run, at start-up. Traced: the variate (always 2) is no initial value, so it is summed
// and summarised.
// expect s.inputs[0].mean = 2
// expect g.measureAggregate = 2
// expect k.measureN = 3

Steering { id: run; duration: 25; replications: 3 }
Perform { id: p }
RandomDiscrete { id: u; probabilities: [1]; values: [2] }
Aggregate { id: g; code: "A += V"; init: 0 }
SummaryStatistics { id: k }
Statistics { id: s }

Wire { from: u.measureRandomVariate; to: p.parameterCapacity }
Wire { from: u.measureRandomVariate; to: g.parameterValue }
Wire { from: u.measureRandomVariate; to: k.parameterValue }
Wire { from: u.measureRandomVariate; to: s.parameters[0] }
