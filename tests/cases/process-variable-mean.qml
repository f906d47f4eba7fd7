// Traced: the level is 1, 2 and 3 for 10 each, and then 4 for 20. After the warm-up that is (20 + 30 + 80) / 40.
// args --overview
// expect overview.blocks.level.mean.mean = 3.25

Variable { id: level }
Arrive { id: door; duration: 10; limit: 4 }
Assign { id: raise; code: "level++" }
Leave { id: exit }
Steering { duration: 50; warmup: 10; replications: 2 }

Pipe { from: door.outlet; to: raise.inlet }
Pipe { from: raise.outlet; to: exit.inlet }
