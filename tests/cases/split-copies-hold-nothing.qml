// The copy leaves at once and frees nothing, so the second gets the bed when the first has gone, at 10.
// expect copies.rows.time = [0, 10]

Resource { id: bed }
Arrive { id: door; batchSize: 2; limit: 2 }
Queue { id: line }
Seize { id: admit; resources: ["bed"] }
Split { id: fork }
Perform { id: stay; capacity: Infinity; duration: 10 }
Leave { id: exit }
Leave { id: copyExit }
Report { id: copies }
Steering { duration: 50 }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: admit.inlet }
Pipe { from: admit.outlet; to: fork.inlet }
Pipe { from: fork.outlet; to: stay.inlet }
Pipe { from: stay.outlet; to: exit.inlet }
Pipe { from: fork.outCopies; to: copyExit.inlet }

Wire { from: copyExit.measureSojourn; to: copies.parameters[0] }
