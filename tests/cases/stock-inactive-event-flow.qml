// An event flow is off from 2 to 4. Traced: two of three entities count.
// expect s.measureLevel = 2

Steering { id: run; duration: 10 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 2, 2][i++] ?? 1e9" }
Leave { id: out }
Stock { id: s }
Flow { id: f; rate: 'EVENTFLOW("out", 1)' }
Function { id: sw; numParameters: 0; code: "M[0] = 1 + STEP(-1, 2) + STEP(1, 4)" }

Pipe { from: a.outlet; to: out.inlet }
Pipe { from: f.outlet; to: s.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: sw.measures[0]; to: f.parameterActive }
