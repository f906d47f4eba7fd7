// A tank of 5 drains at 2 and 2. Traced: empty at 1.25, off the grid; an inflow of 1 from time 3 is then shared
// equally.
// expect r.rows.time = [0, 1, 1.25]
// expect a.measureTotal = 3.5
// expect b.measureRate = 0.5
// expect s.measureLevel = 0

Steering { id: run; duration: 5 }
Stock { id: s; init: 5; lower: 0 }
Flow { id: a; rate: 2 }
Flow { id: b; rate: 2 }
Flow { id: feed; rate: "STEP(1, 3)" }
Report { id: r }

Pipe { from: feed.outlet; to: s.inlet }
Pipe { from: s.outlet; to: a.inlet }
Pipe { from: s.outlet; to: b.inlet }

Wire { from: s.measureLevel; to: r.parameters[0] }
