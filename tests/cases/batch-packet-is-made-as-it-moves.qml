// The van is out until 10, while the packet claims it and grows. It is numbered then, after the five that have come,
// and the next packet after the sixth, of time 10.5.
// expect numbers.rows.time = [0, 10, 20]
// expect numbers.rows.v = [2, 7, 9]
// expect sizes.rows.v = [1, 4, 1]

Resource { id: van }
Arrive { id: door; duration: 2.1; limit: 6 }
Batch { id: dock; size: Infinity; timeout: 0 }
Perform { id: trip; uses: ["van"]; duration: 10 }
Tally { id: number; value: "entity.number" }
Tally { id: size; value: "entity.innerEntitiesLength" }
Leave { id: exit }
Report { id: numbers }
Report { id: sizes }
Steering { duration: 50 }

Pipe { from: door.outlet; to: dock.inlet }
Pipe { from: dock.outlet; to: number.inlet }
Pipe { from: number.outlet; to: size.inlet }
Pipe { from: size.outlet; to: trip.inlet }
Pipe { from: trip.outlet; to: exit.inlet }

Wire { from: number.measureValue; to: numbers.parameters[0] }
Wire { from: size.measureValue; to: sizes.parameters[0] }
