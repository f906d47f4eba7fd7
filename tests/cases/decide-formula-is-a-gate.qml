// S is negative until the third tick, at 20, and that change wakes the line. The conditions let the STEP wake theirs.
// expect exits.rows.time = [20, 20]
// expect others.rows.time = [7]

Arrive { id: clock; duration: 10 }
Leave { id: ticks }
Arrive { id: door; batchSize: 2 }
Queue { id: line }
Decide { id: gate; numOutlets: 1; selectedOutlet: 'VAR("clock.measureNumPassed") >= 3 ? 0 : -1' }
Leave { id: exit }
Arrive { id: side }
Decide { id: sort; conditions: ["!STEP(1, 7)"] }
Perform { id: shut; capacity: 0 }
Leave { id: other }
Report { id: exits }
Report { id: others }
Steering { duration: 50 }

Pipe { from: clock.outlet; to: ticks.inlet }
Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: gate.inlet }
Pipe { from: gate.outlets[0]; to: exit.inlet }
Pipe { from: side.outlet; to: sort.inlet }
Pipe { from: sort.outlets[0]; to: shut.inlet }
Pipe { from: shut.outlet; to: other.inlet }
Pipe { from: sort.outlets[1]; to: other.inlet }

Wire { from: exit.measureSojourn; to: exits.parameters[0] }
Wire { from: other.measureSojourn; to: others.parameters[0] }
