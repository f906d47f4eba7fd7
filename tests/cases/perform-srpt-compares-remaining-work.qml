// A newcomer equal to the remaining work does not preempt. Traced: 6 against 6 left at 4 waits; ends at 10 and 16.
// expect r.rows.v = [10, 12]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0, 4][i++] ?? 1e9" }
Queue { id: q }
Perform { id: p; preemptive: true }
Leave { id: out }
Function { id: d; numParameters: 0; init: "i = 0"; code: "M[0] = [10, 6][i++] ?? 1e9" }
Report { id: r }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: d.measures[0]; to: p.parameterDuration }
Wire { from: out.measureSojourn; to: r.parameters[0] }
