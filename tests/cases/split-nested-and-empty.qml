// Each Join takes the latest Split, also one that made no copy. Traced: the inner copies take 3, the outer copy 5.
// expect innerExits.rows.time = [3]
// expect exits.rows.v = [5]
// expect exit.measureNumPassed = 1
// expect outer.measureLoad = 0

Arrive { id: door; limit: 1 }
Split { id: first }
Split { id: second; copies: 2 }
Split { id: third; copies: 0 }
Split { id: fourth; copies: "0.5" }
Join { id: forFourth }
Join { id: forThird }
Perform { id: long; duration: 5 }
Perform { id: short; capacity: 2; duration: 3 }
Join { id: inner }
Meter { id: count }
Join { id: outer }
Join { id: alone }
Leave { id: exit }
Report { id: innerExits }
Report { id: exits }
Steering { duration: 20 }

Pipe { from: door.outlet; to: first.inlet }
Pipe { from: first.outlet; to: second.inlet }
Pipe { from: second.outlet; to: third.inlet }
Pipe { from: third.outlet; to: fourth.inlet }
Pipe { from: fourth.outlet; to: forFourth.inlet }
Pipe { from: forFourth.outlet; to: forThird.inlet }
Pipe { from: forThird.outlet; to: inner.inlet }
Pipe { from: inner.outlet; to: count.inlet }
Pipe { from: count.outlet; to: outer.inlet }
Pipe { from: outer.outlet; to: alone.inlet }
Pipe { from: alone.outlet; to: exit.inlet }
Pipe { from: first.outCopies; to: long.inlet }
Pipe { from: long.outlet; to: outer.inlet }
Pipe { from: second.outCopies; to: short.inlet }
Pipe { from: short.outlet; to: inner.inlet }

Wire { from: count.measureLastTime; to: innerExits.parameters[0] }
Wire { from: exit.measureSojourn; to: exits.parameters[0] }
