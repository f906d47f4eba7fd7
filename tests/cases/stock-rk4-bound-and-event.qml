// RK4 with a bound reached off the grid and a rate that jumps at an event. Traced: the tank gives its 2.5; the load
// runs from 0.3 to 1.8.
// expect f.measureTotal = 2.5
// expect t.measureLevel = 1.5

Steering { id: run; duration: 3; integration: "rk4" }
Stock { id: s; init: 2.5; lower: 0 }
Flow { id: f; rate: 2 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0.3][i++] ?? 1e9" }
Perform { id: p; duration: 1.5 }
Leave { id: out }
Stock { id: t }
Flow { id: g }

Pipe { from: s.outlet; to: f.inlet }
Pipe { from: a.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }
Pipe { from: g.outlet; to: t.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: p.measureLoad; to: g.parameterRate }
