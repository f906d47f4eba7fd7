// Red are 1, 4, 5 and 7, blue 2, 3 and 6, at 0 to 6; the oven is shut until 8. Traced: blue is ready first, but red has
// the oldest. Then come blue, red, and the last blue when it has waited 30. A packet has its first member's attributes.
// expect firsts.rows.time = [8, 9, 10, 35]
// expect firsts.rows.v = [1, 2, 5, 6]

Arrive { id: door; duration: 1; limit: 7 }
Assign { id: mark; code: "entity.tag = entity.number; entity.paint = [2, 3, 6].includes(entity.tag) ? 'blue' : 'red'" }
Batch { id: rack; key: "entity.paint"; timeout: 30 }
Tally { id: first; value: "entity.tag" }
Perform { id: oven; capacity: "STEP(1, 8)"; duration: 1 }
Leave { id: exit }
Report { id: firsts }
Steering { duration: 50 }

Pipe { from: door.outlet; to: mark.inlet }
Pipe { from: mark.outlet; to: rack.inlet }
Pipe { from: rack.outlet; to: first.inlet }
Pipe { from: first.outlet; to: oven.inlet }
Pipe { from: oven.outlet; to: exit.inlet }

Wire { from: first.measureValue; to: firsts.parameters[0] }
