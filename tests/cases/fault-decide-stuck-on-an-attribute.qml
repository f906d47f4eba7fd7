// Types 1 and 2 select among outlets 0 and 1. The first entity of type 2 would block the line for good, since nothing
// can change its type, so the run stops and names the Decide.
// error sortByType

RandomDiscrete { id: mix; values: [1, 2] }
Arrive { id: door; duration: 10 }
Set { id: setType; attribute: "type" }
Queue { id: line }
Perform { id: desk; duration: 5 }
Get { id: getType; attribute: "type" }
Decide { id: sortByType }
Leave { id: left }
Leave { id: right }
Steering { duration: 1000; seed: 1 }

Pipe { from: door.outlet; to: setType.inlet }
Pipe { from: setType.outlet; to: line.inlet }
Pipe { from: line.outlet; to: desk.inlet }
Pipe { from: desk.outlet; to: getType.inlet }
Pipe { from: getType.outlet; to: sortByType.inlet }
Pipe { from: sortByType.outlets[0]; to: left.inlet }
Pipe { from: sortByType.outlets[1]; to: right.inlet }

Wire { from: mix.measureRandomVariate; to: setType.parameterValue }
Wire { from: getType.measureValue; to: sortByType.parameterSelectedOutlet }
