// A per-entity value is time-averaged from its first value. Traced: 10 from 10 and 30 from 30 give 500 / 30.
// expect s.inputs[0].mean = 16.6666666666667

Steering { id: run; duration: 40 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [10, 20][i++] ?? 1e9" }
Meter { id: m }
Leave { id: out }
Statistics { id: s; timeAverage: true }

Pipe { from: a.outlet; to: m.inlet }
Pipe { from: m.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: m.measureLastTime; to: s.parameters[0] }
