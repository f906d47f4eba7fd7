// Seed 7 in run 1 is seed 8 in run 0, here wired as 8 - RN. Traced: both runs of that block agree with the other's
// second.
// expect f.measures[0] = 1
// expect f.measures[1] = 0

Steering { id: run; duration: 5; replications: 2; seed: 7 }
RandomUniform { id: u; seed: 7 }
RandomUniform { id: w }
RandomUniform { id: g }
Function { id: sd; code: "M[0] = 8 - P[0]" }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1][i++] ?? 1e9" }
Leave { id: out }
Function { id: f; numRequested: 3; numMeasures: 2; code: "M = [P[1] == P[2] ? 1 : 0, P[1] == P[3] ? 1 : 0]" }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: run.measureReplication; to: sd.parameters[0] }
Wire { from: sd.measures[0]; to: w.parameterSeed }
Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: out.measureSojourn; to: f.parameters[0] }
Wire { from: u.measureRandomVariate; to: f.parameters[1] }
Wire { from: w.measureRandomVariate; to: f.parameters[2] }
Wire { from: g.measureRandomVariate; to: f.parameters[3] }
