// warning unload drops
// expect exit.measureNumPassed = 1

Arrive { id: door; batchSize: 2; limit: 2 }
Batch { id: rack }
Unpack { id: unload; capacity: 1 }
Leave { id: exit }
Steering { duration: 10 }

Pipe { from: door.outlet; to: rack.inlet }
Pipe { from: rack.outlet; to: unload.inlet }
Pipe { from: unload.outlet; to: exit.inlet }
