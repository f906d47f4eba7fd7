// One comes at each of 0 to 8, and the oven takes 6. Traced: two go at 1.5. The next are overdue from 3.5, and grow to 4;
// they go at 7.5. The rest, of 6, 7 and 8, goes at 13.5. Unpack drops the packets, which are not counted as leaving.
// expect sizes.rows.time = [1.5, 7.5, 13.5]
// expect sizes.rows.v = [2, 4, 3]
// expect waits.rows.v = [1.5, 0.5, 5.5, 4.5, 3.5, 2.5, 7.5, 6.5, 5.5]
// expect exit.measureNumPassed = 9
// expect unload.measureHasPackage = 0

Arrive { id: door; duration: 1; limit: 9 }
Batch { id: rack; size: 4; timeout: 1.5 }
Get { id: size; attribute: "innerEntitiesLength" }
Perform { id: oven; duration: 6 }
Unpack { id: unload }
Leave { id: exit }
Report { id: sizes }
Report { id: waits }
Steering { duration: 50 }

Pipe { from: door.outlet; to: rack.inlet }
Pipe { from: rack.outlet; to: size.inlet }
Pipe { from: size.outlet; to: oven.inlet }
Pipe { from: oven.outlet; to: unload.inlet }
Pipe { from: unload.outlet; to: exit.inlet }

Wire { from: size.measureValue; to: sizes.parameters[0] }
Wire { from: rack.measureWait; to: waits.parameters[0] }
