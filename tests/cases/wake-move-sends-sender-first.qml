// One handover from Arrive through a Meter to a Leave. Traced: Arrive's count, the Meter's N and LT, then the Leave's
// N and sojourn; the start gives three zeros.
// expect r.rows.p = [0, 1, 4, 0, 1, 3, 4, 5]

Steering { id: run; duration: 100 }
Arrive { id: a; beginAtZero: false }
Function { id: aGaps; numParameters: 0; init: "i = 0"; code: "M[0] = [5][i++] ?? 1e9" }
Meter { id: m }
Leave { id: out }
Report { id: r; numParameters: 6 }

Pipe { from: a.outlet; to: m.inlet }
Pipe { from: m.outlet; to: out.inlet }

Wire { from: aGaps.measures[0]; to: a.parameterDuration }
Wire { from: a.measureNumPassed; to: r.parameters[0] }
Wire { from: m.measureNumPassed; to: r.parameters[1] }
Wire { from: m.measureLastInterval; to: r.parameters[2] }
Wire { from: m.measureLastTime; to: r.parameters[3] }
Wire { from: out.measureNumPassed; to: r.parameters[4] }
Wire { from: out.measureSojourn; to: r.parameters[5] }
