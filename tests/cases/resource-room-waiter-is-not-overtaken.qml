// The second entity lacks only room at first, yet its claim counts. Traced: first steps over 0-4 and 4-8, second steps
// over 8-11 and 11-14.
// expect exits.rows.time = [11, 14]

Resource { id: clerk }
Arrive { id: door; duration: 1; limit: 2 }
Queue { id: line }
Perform { id: first; capacity: 1; uses: ["clerk"]; duration: 4 }
Queue { id: again }
Perform { id: second; uses: ["clerk"]; duration: 3 }
Leave { id: exit }
Report { id: exits }
Steering { duration: 30 }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: first.inlet }
Pipe { from: first.outlet; to: again.inlet }
Pipe { from: again.outlet; to: second.inlet }
Pipe { from: second.outlet; to: exit.inlet }
Wire { from: exit.measureSojourn; to: exits.parameters[0] }
