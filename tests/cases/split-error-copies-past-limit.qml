// error copies fork 1000000

Arrive { id: door }
Split { id: fork; copies: "2 ** 40" }
Leave { id: exit }

Pipe { from: door.outlet; to: fork.inlet }
Pipe { from: fork.outlet; to: exit.inlet }
Pipe { from: fork.outCopies; to: exit.inlet }
