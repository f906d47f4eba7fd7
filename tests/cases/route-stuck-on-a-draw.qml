// A draw stays with its entity, so the first 2 would block the line for good.
// error fork S outlet

RandomDiscrete { id: choice; values: [1, 2] }
Arrive { id: door; duration: 10 }
Queue { id: line }
Decide { id: fork }
Leave { id: exit }
Steering { duration: 1000; seed: 1 }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: fork.inlet }
Pipe { from: fork.outlets[0]; to: exit.inlet }
Pipe { from: fork.outlets[1]; to: exit.inlet }

Wire { from: choice.measureRandomVariate; to: fork.parameterSelectedOutlet }
