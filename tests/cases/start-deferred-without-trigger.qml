// A deferred Function with no inputs is read at the start for a capacity. Traced: its evaluation runs within start-
// up, so 2 pass.
// expect out.measureNumPassed = 2

Steering { id: run; duration: 25 }
Function { id: f; numParameters: 0; deferredEvaluation: true; code: "M[0] = 2" }
Provide { id: a }
Meter { id: m }
Leave { id: out }

Pipe { from: a.outlet; to: m.inlet }
Pipe { from: m.outlet; to: out.inlet }

Wire { from: f.measures[0]; to: m.parameterCapacity }
