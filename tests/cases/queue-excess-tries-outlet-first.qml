// One send cuts the capacity to 0 and opens the gate for one. Traced: the head takes O, two are evicted.
// expect out.measureNumPassed = 1
// expect gone.measureNumPassed = 2
// expect out.measureSojourn = 9

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1, 1][i++] ?? 1e9" }
Queue { id: q; evictExcess: true }
Meter { id: g }
Leave { id: out }
Leave { id: gone }
Function { id: f; numParameters: 0; numMeasures: 2; code: "M = [3 - STEP(3, 10), STEP(1, 10)]" }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outlet; to: g.inlet }
Pipe { from: g.outlet; to: out.inlet }
Pipe { from: q.outEvict; to: gone.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: f.measures[0]; to: q.parameterCapacity }
Wire { from: f.measures[1]; to: g.parameterCapacity }
