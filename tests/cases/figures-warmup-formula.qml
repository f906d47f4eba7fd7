// Traced: waits of 0, 1, 2, 3 and 4 end at 0, 3, 6, 9 and 12. The warm-up is 6 minutes.
// args --overview
// expect overview.blocks.line.wait.mean = 3
// expect length.inputs[0].mean = 1.625

Result { id: length; value: 'VAR("line.measureLoad")'; timeAverage: true }
NumberInput { id: parts; initValue: 10 }
Arrive { id: door; duration: 2 }
Queue { id: line }
Perform { id: desk; duration: 3 }
Leave { id: exit }
Steering { duration: 14; replications: 3; unit: "minute"; warmup: 'HOUR / VAR("parts")' }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: desk.inlet }
Pipe { from: desk.outlet; to: exit.inlet }
