// A capacity that tests TIME is followed, so each step wakes its Function. Traced: the desk
// opens at 480 and serves the customers of 0 to 400 one time unit apart.
// expect waits.rows.v = [480, 381, 282, 183, 84, 0]

Arrive { id: door; duration: 100 }
Queue { id: line }
Perform { id: desk; duration: 1 }
Leave { id: exit }
Function { id: open; numParameters: 0; code: "M[0] = IF(TIME < 480, 0, 1)" }
Report { id: waits }
Steering { duration: 550 }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: desk.inlet }
Pipe { from: desk.outlet; to: exit.inlet }

Wire { from: open.measures[0]; to: desk.parameterCapacity }
Wire { from: line.measureWait; to: waits.parameters[0] }
