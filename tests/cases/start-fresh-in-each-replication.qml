// Nothing leaks between runs. Traced: numbers restart at 1, LI waits for the second entity, and a measure assigned
// only in run 0 is silent later.
// expect r.rows.v = [1, 2, 3]
// expect i.rows.v = [10, 10]
// expect z.rows.length = 0

Steering { id: run; duration: 25; replications: 3 }
Arrive { id: a; duration: 10 }
Get { id: g; attribute: "number" }
Meter { id: m }
Leave { id: out }
Function { id: f; numConsumed: 1; code: "if (P[1] == 0) M[0] = 1" }
Report { id: r }
Report { id: i }
Report { id: z }

Pipe { from: a.outlet; to: g.inlet }
Pipe { from: g.outlet; to: m.inlet }
Pipe { from: m.outlet; to: out.inlet }

Wire { from: g.measureValue; to: f.parameters[0] }
Wire { from: run.measureReplication; to: f.parameters[1] }
Wire { from: g.measureValue; to: r.parameters[0] }
Wire { from: m.measureLastInterval; to: i.parameters[0] }
Wire { from: f.measures[0]; to: z.parameters[0] }
