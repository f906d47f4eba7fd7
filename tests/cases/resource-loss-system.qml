// One who is turned away leaves no claim behind, so the unit that comes free at 5 is there for the same entity's next
// step, which has nowhere to wait. Traced: arrivals at 2, 4 and 6 are lost, and the first leaves at 7.
// expect lost.measureNumPassed = 3
// expect exits.rows.time = [7]

Resource { id: clerk }
Arrive { id: door; duration: 2; limit: 4 }
Perform { id: first; uses: ["clerk"]; duration: 5 }
Perform { id: second; uses: ["clerk"]; duration: 2 }
Leave { id: exit }
Leave { id: lost }
Report { id: exits }
Steering { duration: 30 }

Pipe { from: door.outlet; to: lost.inlet }
Pipe { from: first.outlet; to: lost.inlet }
Pipe { from: door.outlet; to: first.inlet }
Pipe { from: first.outlet; to: second.inlet }
Pipe { from: second.outlet; to: exit.inlet }
Wire { from: exit.measureSojourn; to: exits.parameters[0] }
