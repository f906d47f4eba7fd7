// An unlimited Resource is infinite whatever the width of the machine's numbers.
// expect endless.measures[0] = true
Resource { id: pool; capacity: Infinity }
Arrive { id: door; duration: 1 }
Perform { id: work; duration: 2.5; capacity: Infinity; uses: "pool" }
Leave { id: exit }
Function { id: endless; numParameters: 1; code: "M[0] = P[0] === Infinity" }
Steering { duration: 10 }
Pipe { from: door.outlet; to: work.inlet }
Pipe { from: work.outlet; to: exit.inlet }
Wire { from: pool.measureAvailable; to: endless.parameters[0] }
