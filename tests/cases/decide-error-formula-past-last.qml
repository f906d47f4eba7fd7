// error sort outlet 7 #2

Arrive { id: door; duration: 5 }
Decide { id: sort; selectedOutlet: "TIME + 2 * (TIME > 0)" }
Leave { id: exit }

Pipe { from: door.outlet; to: sort.inlet }
Pipe { from: sort.outlets[0]; to: exit.inlet }
Pipe { from: sort.outlets[1]; to: exit.inlet }
