// Traced: waits of 0, 1, 2, 3 and 4. A Result waits for the Results, Functions and Statistics that it reads, and what
// it sends is still recorded. FIGURE needs no --overview.
// expect total.inputs[0].mean = 46
// expect again.inputs[0].mean = 46
// expect broken.inputs[0].mean = 0
// expect inTime.inputs[0].mean = 0.6

Statistics { id: again }
Result { id: total; value: 'VAR("double") + VAR("wait") + VAR("waits") + 2' }
Function { id: double; code: 'M[0] = 2 * VAR("tens")' }
Result { id: tens; value: '10 * VAR("wait")' }
Result { id: wait; value: 'FIGURE("line.wait")' }
Result { id: broken; value: 'FIGURE("desk.down")' }
Result { id: inTime; value: 'FIGURE("line.servedWithin")' }
Statistics { id: waits }
Arrive { id: door; duration: 2 }
Queue { id: line }
Perform { id: desk; duration: 3 }
Leave { id: exit }
Steering { duration: 14; replications: 4; servedWithin: 2 }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: desk.inlet }
Pipe { from: desk.outlet; to: exit.inlet }

Wire { from: line.measureWait; to: waits.parameters[0] }
Wire { from: total.measureValue; to: again.parameters[0] }
