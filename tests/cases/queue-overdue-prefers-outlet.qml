// O and R lead to the same server. Traced: all are overdue when it frees, and all take O.
// expect viaO.measureNumPassed = 3
// expect viaR.measureNumPassed = 0

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [0, 1, 1][i++] ?? 1e9" }
Queue { id: q; renegeDuration: 1 }
Meter { id: viaO }
Meter { id: viaR }
Perform { id: p; duration: 10 }
Leave { id: out }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outlet; to: viaO.inlet }
Pipe { from: viaO.outlet; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }
Pipe { from: q.outRenege; to: viaR.inlet }
Pipe { from: viaR.outlet; to: p.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
