// Traced at 6: both units are held, of which one is down with its job on it, and three entities are in the Queue.
// expect look.measures[0] = [2, 2, 1, 0, 3]

Resource { id: staff; capacity: 2 }
Downtime { id: wear; target: "staff"; clock: "busy"; uptime: 5.5; downtime: 20 }
Arrive { id: door; duration: 1; limit: 5 }
Queue { id: line }
Perform { id: desk; uses: ["staff"]; duration: 10 }
Leave { id: exit }
Function { id: look; numParameters: 0; code: "M[0] = [MR, NR, AVAILABLE, IDLE, NQ].map(read => read('staff'))" }
Steering { duration: 6 }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: desk.inlet }
Pipe { from: desk.outlet; to: exit.inlet }
