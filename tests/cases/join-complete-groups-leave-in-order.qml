// Pairs are complete at 1, 3 and 5, and the desk takes their firsts at 1, 11 and 21. Members stay until then.
// expect waits.rows.v = [1, 0, 9, 8, 17, 16]
// expect exits.rows.v = [11, 19, 27]

Arrive { id: door; duration: 1; limit: 6 }
Join { id: meet; key: 0 }
Perform { id: desk; duration: 10 }
Leave { id: exit }
Report { id: waits }
Report { id: exits }
Steering { duration: 50 }

Pipe { from: door.outlet; to: meet.inlet }
Pipe { from: meet.outlet; to: desk.inlet }
Pipe { from: desk.outlet; to: exit.inlet }

Wire { from: meet.measureWait; to: waits.parameters[0] }
Wire { from: exit.measureSojourn; to: exits.parameters[0] }
