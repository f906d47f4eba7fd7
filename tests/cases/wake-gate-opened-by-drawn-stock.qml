// Each delivery adds a drawn amount (always 4) to a Stock, and a level of 8 opens a Decide. Traced: the waiting
// entity leaves at 10.5.
// expect r.rows.time = [10.5]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [5, 5.5][i++] ?? 1e9" }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1][i++] ?? 1e9" }
Decide { id: d }
Leave { id: out }
Leave { id: done }
RandomDiscrete { id: u; probabilities: [1]; values: [4] }
Stock { id: s }
Flow { id: in; numParameters: 1; rate: 'EVENTFLOW("done", P[0])' }
Function { id: f; code: "M[0] = P[0] >= 8 ? 0 : -1" }
Report { id: r }

Pipe { from: a.outlet; to: done.inlet }
Pipe { from: b.outlet; to: d.inlet }
Pipe { from: d.outlets[0]; to: out.inlet }
Pipe { from: in.outlet; to: s.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: u.measureRandomVariate; to: in.parameters[0] }
Wire { from: s.measureLevel; to: f.parameters[0] }
Wire { from: f.measures[0]; to: d.parameterSelectedOutlet }
Wire { from: out.measureSojourn; to: r.parameters[0] }
