// A load drives a rate off the grid. Traced: busy from 0.3 to 2.8; a read at 1.7 sees 1.4.
// expect s.measureLevel = 2.5
// expect look.measures[0] = 1.4

Steering { id: run; duration: 10 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0.3][i++] ?? 1e9" }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1.7][i++] ?? 1e9" }
Perform { id: p; duration: 2.5 }
Leave { id: out }
Leave { id: x }
Stock { id: s }
Flow { id: f }
Function { id: look; numRequested: 1; code: "M[0] = P[1]" }

Pipe { from: a.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }
Pipe { from: b.outlet; to: x.inlet }
Pipe { from: f.outlet; to: s.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: p.measureLoad; to: f.parameterRate }
Wire { from: x.measureSojourn; to: look.parameters[0] }
Wire { from: s.measureLevel; to: look.parameters[1] }
