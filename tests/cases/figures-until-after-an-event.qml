// The desk is empty at the start, and for a moment between two jobs. Only at 9 is it so when an event has settled.
// expect end.inputs[0].replicationMeans = [9, 9]

Arrive { id: door; duration: 'VAR("door.measureNumPassed") < 3 ? 1 : 100' }
Queue { id: line }
Perform { id: desk; duration: 3 }
Leave { id: exit }
Result { id: end; value: "TIME" }
Steering { replications: 2; duration: 1000; until: 'VAR("desk.measureLoad") == 0' }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: desk.inlet }
Pipe { from: desk.outlet; to: exit.inlet }
