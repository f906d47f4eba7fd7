// Two jobs run, one waits, then C falls to 1. Traced: NR 1, NQ 2, IDLE 0.
// expect f.measures[0] = 1
// expect f.measures[1] = 2
// expect f.measures[2] = 0
// expect f.measures[3] = 1

Steering { id: run; duration: 10 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0, 0, 0][i++] ?? 1e9" }
Queue { id: q }
Perform { id: p; haltExcess: true }
Function { id: c; numParameters: 0; code: "M[0] = 2 + STEP(-0.5, 5)" }
Function { id: f; numParameters: 0; numMeasures: 4; code: 'M = [NR("p"), NQ("p"), IDLE("p"), MR("p")]' }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outlet; to: p.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: c.measures[0]; to: p.parameterCapacity }
