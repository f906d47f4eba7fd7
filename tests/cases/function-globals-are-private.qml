// Equal names in two Functions, with context once per experiment. Traced: four runs count to 4 and 140.
// expect f.measures[0] = 4
// expect g.measures[0] = 140

Steering { id: run; duration: 5; replications: 2; editions: 2 }
Function { id: f; context: "let n = 0"; init: "n++"; code: "M[0] = n" }
Function { id: g; context: "n = 100"; init: "n += 10"; code: "M[0] = n" }

Wire { from: run.measureFinished; to: f.parameters[0] }
Wire { from: run.measureFinished; to: g.parameters[0] }
