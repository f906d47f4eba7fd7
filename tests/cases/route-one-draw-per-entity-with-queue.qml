// Entities that fail to pass straight through keep their draw. Traced: 20 arrivals, all served in time, 20 draws.
// expect r.rows.length = 20
// expect out.measureNumPassed = 20

Steering { id: run; duration: 200; seed: 4 }
Arrive { id: a; duration: 1 }
Meter { id: m; capacity: 20 }
Queue { id: q }
Decide { id: d }
RandomUniform { id: u; upper: 2 }
Perform { id: p; duration: 5 }
Perform { id: p2; duration: 5 }
Leave { id: out }
Report { id: r }

Pipe { from: a.outlet; to: m.inlet }
Pipe { from: m.outlet; to: q.inlet }
Pipe { from: q.outlet; to: d.inlet }
Pipe { from: d.outlets[0]; to: p.inlet }
Pipe { from: p.outlet; to: out.inlet }
Pipe { from: d.outlets[1]; to: p2.inlet }
Pipe { from: p2.outlet; to: out.inlet }

Wire { from: u.measureRandomVariate; to: d.parameterSelectedOutlet }
Wire { from: u.measureRandomVariate; to: r.parameters[0] }
