// Inactive value blocks send nothing. Traced: no rows from a Number or a Function, and an inactive Explorer does not
// end the experiment.
// args --editions 2
// expect r.rows.length = 0
// expect editions = 2

Steering { id: run; duration: 25 }
Number { id: n; value: 3; active: false }
Function { id: f; active: false }
Explorer { id: e; active: false; code: "yield" }
Report { id: r; numParameters: 2 }

Wire { from: run.measureCurrentVirtualTime; to: f.parameters[0] }
Wire { from: n.measureValue; to: r.parameters[0] }
Wire { from: f.measures[0]; to: r.parameters[1] }
