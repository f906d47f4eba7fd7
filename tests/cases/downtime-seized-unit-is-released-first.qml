// Traced: the bed is due at 3, released at 10 and down until 12, when the second patient gets it.
// expect exits.rows.time = [10, 22]

Resource { id: bed }
Downtime { id: cleaning; target: "bed"; uptime: 3; downtime: 2; rule: "finish" }
Arrive { id: door; duration: 1; limit: 2 }
Queue { id: line }
Seize { id: admit; resources: ["bed"] }
Perform { id: stay; capacity: Infinity; duration: 10 }
Leave { id: exit }
Report { id: exits }
Steering { duration: 30 }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: admit.inlet }
Pipe { from: admit.outlet; to: stay.inlet }
Pipe { from: stay.outlet; to: exit.inlet }
Wire { from: exit.measureSojourn; to: exits.parameters[0] }
