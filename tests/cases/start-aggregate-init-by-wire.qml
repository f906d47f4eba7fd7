// Aggregate's init is wired to a Number defined after it. Traced: the only starting row is 10, then sums 11, 13, 16.
// expect r.rows.v = [10, 11, 13, 16]

Steering { id: run; duration: 25 }
Aggregate { id: g; code: "A += V" }
Number { id: n; value: 10 }
Arrive { id: a; duration: 10 }
Leave { id: out }
Report { id: r }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: n.measureValue; to: g.parameterInit }
Wire { from: out.measureNumPassed; to: g.parameterValue }
Wire { from: g.measureAggregate; to: r.parameters[0] }
