// A batch of 0 is an arrival of nobody, and 2.5 is 2. The limits end the run, which has no duration.
// expect exits.rows.time = [10, 10, 30, 30, 50]
// expect none.measureNumPassed = 0
// expect used.measureNumPassed = 3

Arrive { id: door; duration: 10; batchSize: "TIME % 20 ? 2.5 : 0"; limit: 5 }
Arrive { id: shut; limit: 0 }
Provide { id: bare; limit: 0 }
Provide { id: stack; limit: 3 }
Perform { id: desk; duration: 1 }
Leave { id: exit }
Leave { id: none }
Leave { id: used }
Report { id: exits }
Steering { duration: Infinity }

Pipe { from: door.outlet; to: exit.inlet }
Pipe { from: shut.outlet; to: none.inlet }
Pipe { from: bare.outlet; to: none.inlet }
Pipe { from: stack.outlet; to: desk.inlet }
Pipe { from: desk.outlet; to: used.inlet }

Wire { from: exit.measureSojourn; to: exits.parameters[0] }
