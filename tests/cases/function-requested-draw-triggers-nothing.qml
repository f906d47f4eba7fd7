// A random block is both parameters of a Function read by Arrive. Traced: three reads, two draws each, three
// evaluations.
// expect r.rows.length = 6
// expect f.measures[1] = 3

Steering { id: run; duration: 25 }
Arrive { id: a }
Leave { id: out }
RandomDiscrete { id: u; probabilities: [1]; values: [5] }
Function { id: f; numParameters: 2; numMeasures: 2; init: "n = 0"; code: "M = [P[0] + P[1], ++n]" }
Report { id: r }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: u.measureRandomVariate; to: f.parameters[0] }
Wire { from: u.measureRandomVariate; to: f.parameters[1] }
Wire { from: f.measures[0]; to: a.parameterDuration }
Wire { from: u.measureRandomVariate; to: r.parameters[0] }
