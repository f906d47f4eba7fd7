// Runs with two and three observations. Traced: values 1, 2 and 11, 12, 13 average to 6, 7, 13, or 6, 7 when cut.
// expect e.inputs[0].raw = [6, 7, 13]
// expect cut.inputs[0].raw = [6, 7]

Steering { id: run; duration: 100; replications: 2 }
Arrive { id: a; duration: 10 }
Meter { id: m }
Leave { id: out }
Function { id: c; code: "M[0] = 2 + P[0]" }
Function { id: f; numConsumed: 1; code: "M[0] = P[0] + 10 * P[1]" }
EnsemblePlot { id: e }
EnsemblePlot { id: cut; ragged: false }

Pipe { from: a.outlet; to: m.inlet }
Pipe { from: m.outlet; to: out.inlet }

Wire { from: run.measureReplication; to: c.parameters[0] }
Wire { from: c.measures[0]; to: m.parameterCapacity }
Wire { from: out.measureNumPassed; to: f.parameters[0] }
Wire { from: run.measureReplication; to: f.parameters[1] }
Wire { from: f.measures[0]; to: e.parameters[0] }
Wire { from: f.measures[0]; to: cut.parameters[0] }
