// An array init is not shared between runs. Traced: three values pushed per run.
// expect f.measures[0] = 3

Steering { id: run; duration: 25; replications: 2 }
Arrive { id: a; duration: 10 }
Leave { id: out }
Aggregate { id: g; code: "A.push(V)"; init: [] }
Function { id: f; code: "M[0] = P[0].length" }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: out.measureNumPassed; to: g.parameterValue }
Wire { from: g.measureAggregate; to: f.parameters[0] }
