// Time 0 is 08:00, and the desk is staffed from 06:00 to 14:00. Traced: those who come at 08:00 and 13:00 are served at
// once; those of 18:00, 23:00 and 04:00 from 06:00, which is minute 1320.
// expect exits.rows.time = [30, 330, 1350, 1380, 1410]

Steering { duration: 1440; unit: "minute"; start: "08:00" }
Table { id: shifts; keys: ["14:00", "06:00"]; values: [0, 1] }
Function { id: staff; numParameters: 0; code: 'M[0] = TS("shifts")' }
Arrive { id: door; duration: 300 }
Queue { id: line }
Perform { id: desk; duration: 30 }
Leave { id: exit }
Report { id: exits }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: desk.inlet }
Pipe { from: desk.outlet; to: exit.inlet }

Wire { from: staff.measures[0]; to: desk.parameterCapacity }
Wire { from: exit.measureSojourn; to: exits.parameters[0] }
