// A wired seed gives the stream of the same seed written down, in every replication, and never the global one.
// expect f.measures[0] = 1
// expect f.measures[1] = 0

Steering { duration: 5; replications: 2; seed: 7 }
RandomUniform { id: written; seed: 7 }
RandomUniform { id: wired }
RandomUniform { id: global }
Number { id: seven; value: 6.9999999999999 }
Arrive { id: a; duration: 4; beginAtZero: false }
Leave { id: out }
Function { id: f; numRequested: 3; numMeasures: 2; code: "M = [P[1] == P[2] ? 1 : 0, P[1] == P[3] ? 1 : 0]" }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: seven.measureValue; to: wired.parameterSeed }
Wire { from: out.measureSojourn; to: f.parameters[0] }
Wire { from: written.measureRandomVariate; to: f.parameters[1] }
Wire { from: wired.measureRandomVariate; to: f.parameters[2] }
Wire { from: global.measureRandomVariate; to: f.parameters[3] }
