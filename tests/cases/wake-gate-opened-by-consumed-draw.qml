// A Function gives a drawn gap on one measure and a plain count of its evaluations on another. Traced: the third
// read, at 20, turns S to 0, so the waiting entity leaves at 20.
// expect r.rows.time = [20]

Steering { id: run; duration: 100 }
Arrive { id: a }
Arrive { id: b; beginAtZero: false }
Function { id: bGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1][i++] ?? 1e9" }
Decide { id: d }
Leave { id: out }
Leave { id: done }
Function { id: f; numParameters: 0; numMeasures: 2; init: "n = 0"; code: "M = [DISC(10, 1), ++n >= 3 ? 1 : 0]" }
Aggregate { id: g; init: 0 }
Function { id: h; code: "M[0] = P[0] - 1" }
Report { id: r }

Pipe { from: a.outlet; to: done.inlet }
Pipe { from: b.outlet; to: d.inlet }
Pipe { from: d.outlets[0]; to: out.inlet }

Wire { from: bGaps.measures[0]; to: b.parameterDuration }
Wire { from: f.measures[0]; to: a.parameterDuration }
Wire { from: f.measures[1]; to: g.parameterValue }
Wire { from: g.measureAggregate; to: h.parameters[0] }
Wire { from: h.measures[0]; to: d.parameterSelectedOutlet }
Wire { from: out.measureSojourn; to: r.parameters[0] }
