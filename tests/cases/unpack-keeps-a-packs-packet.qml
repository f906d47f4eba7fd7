// Only a Batch's packets are dropped. This one stays, and keeps the next one out.
// warning unload dead end
// expect exit.measureNumPassed = 2
// expect unload.measureHasPackage = 1

Arrive { id: door; duration: 1; limit: 4 }
Provide { id: boxes }
Pack { id: box; capacity: 2 }
Unpack { id: unload }
Leave { id: exit }
Steering { duration: 10 }

Pipe { from: door.outlet; to: box.inlet }
Pipe { from: box.outlet; to: unload.inlet }
Pipe { from: unload.outlet; to: exit.inlet }
Pipe { from: boxes.outlet; to: box.inPacket }
