// A trip takes 4 and entries are 1 apart, but the second comes at 3. Traced: the belt stands from 7, when that one is at
// the end, until the packer takes it at 9. The third, of time 6, has then gone 1, gets there at 12 and waits until 14. The
// fourth gets on at 9, and so has 1 to go at 14. The fifth comes at 12.5, while the belt stands, and gets on at 14.
// expect entries.rows.time = [0, 3, 6, 9, 14]
// expect exits.rows.time = [9, 14, 19, 24, 29]

Arrive { id: door; duration: "TIME < 9 ? 3 : 3.5"; limit: 5 }
Queue { id: line }
Conveyor { id: belt; length: 4; accumulating: false }
Perform { id: packer; duration: 5 }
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
