// noPushRepeats starts afresh in each run. Traced: the first sojourn 0 passes in run 1 too.
// expect r.rows.rep = [0, 1]

Steering { id: run; duration: 25; replications: 2 }
Arrive { id: a; duration: 10 }
Leave { id: out }
Report { id: r; clearBetweenReplications: false }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: out.measureSojourn; to: r.parameters[0]; noPushRepeats: true }
