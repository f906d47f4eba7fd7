// error batchSize door 1000000

Arrive { id: door; batchSize: "1e12" }
Leave { id: exit }

Pipe { from: door.outlet; to: exit.inlet }
