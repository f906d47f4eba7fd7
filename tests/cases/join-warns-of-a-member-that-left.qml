// warning meet left
// expect meet.measureLoad = 1
// expect exit.measureNumPassed = 0

Arrive { id: door; limit: 1 }
Split { id: fork }
Join { id: meet }
Leave { id: exit }
Leave { id: bin }
Steering { duration: 10 }

Pipe { from: door.outlet; to: fork.inlet }
Pipe { from: fork.outlet; to: meet.inlet }
Pipe { from: meet.outlet; to: exit.inlet }
Pipe { from: fork.outCopies; to: bin.inlet }
