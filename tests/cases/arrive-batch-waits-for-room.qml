// Traced: the third of a batch is created at 4, when the second goes, so the next batch comes at 14, and then at 28.
// expect exits.rows.time = [4, 8, 12, 18, 22, 26, 32]

Arrive { id: door; duration: 10; batchSize: 3 }
Perform { id: desk; duration: 4 }
Leave { id: exit }
Report { id: exits }
Steering { duration: 33 }

Pipe { from: door.outlet; to: desk.inlet }
Pipe { from: desk.outlet; to: exit.inlet }

Wire { from: exit.measureSojourn; to: exits.parameters[0] }
