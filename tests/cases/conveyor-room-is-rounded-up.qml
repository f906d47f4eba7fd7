// There is room for 3, at 5, 3 and 1, until the packer opens at 20. Traced: the last then has to move by 1 before the
// fourth gets on, and the others get to the end 2 apart.
// args --overview
// expect entries.rows.time = [0, 2, 4, 21]
// expect exits.rows.time = [20, 22, 24, 26]
// expect overview.blocks.belt.load.mean = 1.3

Arrive { id: door; batchSize: 4; limit: 4 }
Queue { id: line }
Conveyor { id: belt; length: 5; spacing: 2 }
Perform { id: packer; capacity: "STEP(1, 20)"; duration: 0 }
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
