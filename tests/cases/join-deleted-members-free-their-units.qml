// The second of each pair has a tray too, which comes free as the pair goes on. So all four get one at time 0.
// expect exits.rows.time = [0, 0]
// expect trays.measureLoad = 0

Resource { id: trays; capacity: 2 }
Arrive { id: door; batchSize: 4; limit: 4 }
Queue { id: line }
Seize { id: take; resources: ["trays"] }
Join { id: meet; key: "'pair'" }
Leave { id: exit }
Report { id: exits }
Steering { duration: 10 }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: take.inlet }
Pipe { from: take.outlet; to: meet.inlet }
Pipe { from: meet.outlet; to: exit.inlet }

Wire { from: exit.measureSojourn; to: exits.parameters[0] }
