// Blocks with seeds 1 and 2 each draw ten numbers in each of five replications. Different seeds never share variates
//, so all 100 differ.
// expect distinct.measures[0] = 100

Arrive { id: door; duration: 1 }
Leave { id: exit }
RandomUniform { id: first; seed: 1 }
RandomUniform { id: second; seed: 2 }
Function { id: distinct; numRequested: 2; context: "const seen = new Set()"; code: "M[0] = seen.add(P[1]).add(P[2]).size" }
Steering { duration: 10; replications: 5; seed: 1 }

Pipe { from: door.outlet; to: exit.inlet }

Wire { from: exit.measureSojourn; to: distinct.parameters[0] }
Wire { from: first.measureRandomVariate; to: distinct.parameters[1] }
Wire { from: second.measureRandomVariate; to: distinct.parameters[2] }
