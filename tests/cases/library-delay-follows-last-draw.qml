// A drawn duration (always 4) at 0.5 is kept by an Aggregate and delayed by 1. Traced: the delayed value is 4 for 2.5
// of 4.
// expect s.inputs[0].mean = 2.5

Steering { id: run; duration: 4 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0.5][i++] ?? 1e9" }
Perform { id: p }
Leave { id: done }
RandomDiscrete { id: u; probabilities: [1]; values: [4] }
Aggregate { id: g; init: 0 }
Function { id: f; code: "M[0] = DELAYP(P[0], 1)" }
Statistics { id: s; timeAverage: true }

Pipe { from: a.outlet; to: p.inlet }
Pipe { from: p.outlet; to: done.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: u.measureRandomVariate; to: p.parameterDuration }
Wire { from: u.measureRandomVariate; to: g.parameterValue }
Wire { from: g.measureAggregate; to: f.parameters[0] }
Wire { from: f.measures[0]; to: s.parameters[0] }
