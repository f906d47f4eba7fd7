// An Aggregate is off from 15 to 35 and another gets NaN for even counts. Traced: 1 + 2 + 5, and 1 + 3 + 5.
// expect g.measureAggregate = 8
// expect h.measureAggregate = 9
// expect n.measureAggregate = 5

Steering { id: run; duration: 45 }
Arrive { id: a; duration: 10 }
Leave { id: out }
Aggregate { id: g; code: "A += V"; init: 0 }
Aggregate { id: h; code: "A += V"; init: 0 }
Aggregate { id: n; code: "A++"; init: 0; ignoreNaN: false }
Function { id: f; code: "M[0] = P[0] % 2 ? P[0] : NaN" }
Function { id: sw; numParameters: 0; code: "M[0] = 1 + STEP(-1, 15) + STEP(1, 35)" }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: sw.measures[0]; to: g.parameterActive }
Wire { from: out.measureNumPassed; to: g.parameterValue }
Wire { from: out.measureNumPassed; to: f.parameters[0] }
Wire { from: f.measures[0]; to: h.parameterValue }
Wire { from: f.measures[0]; to: n.parameterValue }
