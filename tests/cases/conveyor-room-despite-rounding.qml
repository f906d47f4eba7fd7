// 2.1 / 0.3 is 7, though a little more in floating point.
// expect belt.measureLoad = 7

Arrive { id: door; batchSize: 9; limit: 9 }
Queue { id: line }
Conveyor { id: belt; length: 2.1; spacing: 0.3 }
Perform { id: packer; capacity: 0 }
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
