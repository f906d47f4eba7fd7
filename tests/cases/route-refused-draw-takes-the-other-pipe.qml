// A draw of -1 refuses, and the entity goes by the second pipe. Nobody is stuck, so all 100 leave.
// expect exit.measureNumPassed = 100

RandomDiscrete { id: choice; values: [-1, 0] }
Arrive { id: door; duration: 10 }
Decide { id: fork; numOutlets: 1 }
Leave { id: exit }
Steering { duration: 1000; seed: 1 }

Pipe { from: door.outlet; to: exit.inlet }
Pipe { from: door.outlet; to: fork.inlet }
Pipe { from: fork.outlets[0]; to: exit.inlet }

Wire { from: choice.measureRandomVariate; to: fork.parameterSelectedOutlet }
