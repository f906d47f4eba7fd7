// Traced: the Release frees nothing of what the two items hold, so the third gets a tray only as the packet leaves at 6.
// expect waits.rows.v = [0, 0, 4]

Resource { id: trays; capacity: 2 }
Arrive { id: door; duration: 1; limit: 3 }
Queue { id: line }
Seize { id: take; resources: ["trays"] }
Provide { id: boxes }
Pack { id: pack; capacity: 2 }
Release { id: free }
Perform { id: ship; duration: 5 }
Leave { id: exit }
Report { id: waits }
Steering { duration: 30 }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: take.inlet }
Pipe { from: take.outlet; to: pack.inlet }
Pipe { from: pack.outlet; to: free.inlet }
Pipe { from: free.outlet; to: ship.inlet }
Pipe { from: ship.outlet; to: exit.inlet }
Pipe { from: boxes.outlet; to: pack.inPacket }
Wire { from: line.measureWait; to: waits.parameters[0] }
