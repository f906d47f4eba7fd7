// A LIFO Queue of two with no outlet pushes out its oldest. Traced: the load dips to 1 before each admission; victims
// waited 3 and 5.
// expect l.rows.v = [0, 1, 2, 1, 2, 1, 2]
// expect w.rows.v = [3, 5]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [1, 1, 2, 3][i++] ?? 1e9" }
Queue { id: q; capacity: 2; ascending: false; preemptive: true }
Leave { id: out }
Report { id: l }
Report { id: w }

Pipe { from: a.outlet; to: q.inlet }
Pipe { from: q.outEvict; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: q.measureLoad; to: l.parameters[0] }
Wire { from: q.measureWait; to: w.parameters[0] }
