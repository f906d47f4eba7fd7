// A deferred Function of a Number sets the first gap. Traced: it has run before Arrive schedules, so arrivals are at
// 10 and 20.
// expect r.rows.time = [10, 20]

Steering { id: run; duration: 25 }
Number { id: n; value: 5 }
Function { id: f; deferredEvaluation: true; code: "M[0] = 2 * P[0]" }
Arrive { id: a; beginAtZero: false }
Leave { id: out }
Report { id: r }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: n.measureValue; to: f.parameters[0] }
Wire { from: f.measures[0]; to: a.parameterDuration }
Wire { from: out.measureSojourn; to: r.parameters[0] }
