// Each entity takes one unit before the next moves. Traced: a level of 3 lets three pass at time 0.
// expect out.measureNumPassed = 3

Steering { id: run; duration: 10 }
Provide { id: a }
Decide { id: d }
Leave { id: out }
Stock { id: s; init: 3 }
Flow { id: f; rate: 'EVENTFLOW("d", 1)' }
Function { id: g; code: "M[0] = P[0] > 0 ? 0 : -1" }

Pipe { from: a.outlet; to: d.inlet }
Pipe { from: d.outlets[0]; to: out.inlet }
Pipe { from: s.outlet; to: f.inlet }

Wire { from: s.measureLevel; to: g.parameters[0] }
Wire { from: g.measures[0]; to: d.parameterSelectedOutlet }
