// It is off from 1.5 to 11.5, which puts off all that follows by 10.
// expect entries.rows.time = [0, 1, 12]
// expect exits.rows.time = [13, 14, 15]

Arrive { id: door; batchSize: 3; limit: 3 }
Queue { id: line }
Conveyor { id: belt; length: 3; active: "STEP(1, 1.5) == STEP(1, 11.5)" }
Perform { id: packer; duration: 0 }
Leave { id: exit }
Report { id: entries }
Report { id: exits }
Steering { duration: 50 }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: belt.inlet }
Pipe { from: belt.outlet; to: packer.inlet }
Pipe { from: packer.outlet; to: exit.inlet }

Wire { from: line.measureWait; to: entries.parameters[0] }
Wire { from: exit.measureSojourn; to: exits.parameters[0] }
