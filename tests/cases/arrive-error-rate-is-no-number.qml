// error rate door number

Arrive { id: door; rate: "STEP(1, 5) ? 0 / 0 : 1" }
Leave { id: exit }
Steering { duration: 10 }

Pipe { from: door.outlet; to: exit.inlet }
