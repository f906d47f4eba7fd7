// The slow branch is mostly busy, yet gets its 30% of 4,000. The tolerance is 5 standard errors.
// expect slowExit.measureNumPassed = 1200 +- 145
// expect never.measureNumPassed = 0

Arrive { id: door; duration: 1; limit: 4000 }
Queue { id: line }
Decide { id: sort; chances: [0.3, 0.7, 0] }
Perform { id: slow; duration: 3 }
Leave { id: slowExit }
Leave { id: exit }
Leave { id: never }
Steering { duration: Infinity; seed: 1 }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: sort.inlet }
Pipe { from: sort.outlets[0]; to: slow.inlet }
Pipe { from: slow.outlet; to: slowExit.inlet }
Pipe { from: sort.outlets[1]; to: exit.inlet }
Pipe { from: sort.outlets[2]; to: never.inlet }
