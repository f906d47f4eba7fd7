// Starting levels depend on later blocks and on the edition. Traced for edition 1: 11 and 22.
// expect @0 a.measureLevel = 20
// expect a.measureLevel = 22

Steering { id: run; duration: 1; editions: 2; replications: 2 }
Stock { id: a; init: '2 * LEVEL("b")' }
Stock { id: b }
Function { id: f; code: "M[0] = 10 + P[0]" }

Wire { from: run.measureEdition; to: f.parameters[0] }
Wire { from: f.measures[0]; to: b.parameterInit }
