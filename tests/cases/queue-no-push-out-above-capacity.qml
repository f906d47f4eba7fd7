// After C falls to 1 with two waiting, the Queue is over full. Traced: the arrival at 20 pushes nobody out.
// expect out.measureNumPassed = 0
// expect a.measureNumPassed = 2

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1, 18][i++] ?? 1e9" }
Queue { id: q; ascending: false; preemptive: true }
Leave { id: out }
Function { id: c; numParameters: 0; code: "M[0] = 2 + STEP(-1, 10)" }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outEvict; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: c.measures[0]; to: q.parameterCapacity }
