// Three gaps of 0.1 end a hair after 0.3 and draw the step there, which still reads as 0.3. Closed form: 10 * 0.1.
// expect third.measureTotal = 1

Arrive { id: door; duration: 0.1 }
Leave { id: exit }
Flow { id: third; rate: "IF(TIME == 0.3, 10, 0)" }
Steering { duration: 1; dt: 0.1 }

Pipe { from: door.outlet; to: exit.inlet }
