// An Aggregate that is inactive from the start takes no part, like an inactive Number. Traced: no row.
// expect r.rows.length = 0

Steering { id: run; duration: 25 }
Aggregate { id: g; init: 1; active: false }
Report { id: r }

Wire { from: g.measureAggregate; to: r.parameters[0] }
