// The starting 0 of a counter, plus 100, is no observation. Traced: 101, 102, 103 are summed; an input with nothing
// else keeps its start.
// expect g.measureAggregate = 306
// expect u.measureN = 3
// expect s.inputs.mean = [102, 4]

Steering { id: run; duration: 25 }
Arrive { id: a; duration: 10 }
Leave { id: out }
Function { id: f; code: "M[0] = P[0] + 100" }
Aggregate { id: g; code: "A += V"; init: 0 }
SummaryStatistics { id: u }
Statistics { id: s; numParameters: 2 }
Number { id: n; value: 4 }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: out.measureNumPassed; to: f.parameters[0] }
Wire { from: f.measures[0]; to: g.parameterValue }
Wire { from: f.measures[0]; to: u.parameterValue }
Wire { from: f.measures[0]; to: s.parameters[0] }
Wire { from: n.measureValue; to: s.parameters[1] }
