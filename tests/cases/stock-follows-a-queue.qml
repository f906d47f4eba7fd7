// Traced. Customers come at 0, 0.75, 1.5, ... and nobody leaves, so the cost of waiting is the area under
// the line, with steps between the grid points: 0.75 (1 + 2 + 3). Each pays its number at the door, by
// priority first into `till`, which takes 4 at most, and then from there into `bank`. `late` is switched on
// at 1.25.
// expect byName.measureTotal = 4.5
// expect byWire.measureTotal = 4.5
// expect bank.measureLevel = 4
// expect till.measureLevel = 3
// expect late.measureTotal = 1.75

Steering { duration: 3 }
Arrive { id: door; duration: 0.75 }
Get { id: number; attribute: "number" }
Queue { id: line }
Perform { id: desk }
Leave { id: exit }
Pipe { from: door.outlet; to: number.inlet }
Pipe { from: number.outlet; to: line.inlet }
Pipe { from: line.outlet; to: desk.inlet }
Pipe { from: desk.outlet; to: exit.inlet }
Flow { id: byName; rate: 'NQ("desk")' }
Flow { id: byWire }
Wire { from: line.measureLoad; to: byWire.parameterRate }
Flow { id: deposit; rate: 'EVENTFLOW("door", 1)'; priority: 2 }
Flow { id: pay; rate: 'EVENTFLOW("door", P[0])'; numParameters: 1; priority: 1 }
Stock { id: till; lower: 0; upper: 4 }
Stock { id: bank }
Pipe { from: pay.outlet; to: till.inlet }
Pipe { from: till.outlet; to: deposit.inlet }
Pipe { from: deposit.outlet; to: bank.inlet }
Wire { from: number.measureValue; to: pay.parameters[0] }
Function { id: switch; numParameters: 0; code: 'M[0] = STEP(1, 1.25)' }
Flow { id: late; rate: 1 }
Wire { from: switch.measures[0]; to: late.parameterActive }
