// One Route is a station of another, and starts afresh at the second visit. Traced: the desk takes 1, the lab 10.
// expect visits.rows.time = [1, 11, 21, 22, 32, 42]
// expect exits.rows.time = [42]

Arrive { id: door; limit: 1 }
Route { id: outer; routes: [[0, 1, 0, 1]] }
Route { id: inner; routes: [[0, 0]] }
Perform { id: desk; duration: 1 }
Perform { id: lab; duration: 10 }
Queue { id: afterDesk }
Queue { id: afterLab }
Leave { id: exit }
Report { id: visits }
Report { id: exits }
Steering { duration: 100 }

Pipe { from: door.outlet; to: outer.inlet }
Pipe { from: outer.outlets[0]; to: desk.inlet }
Pipe { from: desk.outlet; to: afterDesk.inlet }
Pipe { from: afterDesk.outlet; to: outer.inlet }
Pipe { from: outer.outlets[1]; to: inner.inlet }
Pipe { from: inner.outlets[0]; to: lab.inlet }
Pipe { from: lab.outlet; to: afterLab.inlet }
Pipe { from: afterLab.outlet; to: inner.inlet }
Pipe { from: inner.outDone; to: outer.inlet }
Pipe { from: outer.outDone; to: exit.inlet }

Wire { from: afterDesk.measureWait; to: visits.parameters[0] }
Wire { from: afterLab.measureWait; to: visits.parameters[0] }
Wire { from: exit.measureSojourn; to: exits.parameters[0] }
