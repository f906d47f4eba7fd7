// A per-entity measure that has no value yet is read as a duration at time 7, which must stop the run.
// error desk duration 7

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [7][i++] ?? 1e9" }
Perform { id: desk }
Leave { id: out }

Pipe { from: a.outlet; to: desk.inlet }
Pipe { from: desk.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: out.measureSojourn; to: desk.parameterDuration }
