// Nobody works between the shifts. By hand: the times are 01:00, 03:00, 09:00 and 12:30.
// expect look.measures[0] = 4
// expect look.measures[1] = 0
// expect look.measures[2] = 2
// expect look.measures[3] = 0

Steering { duration: 1; unit: "minute" }
Table { id: t; file: "table-start-and-end.csv" }
Function { id: look; numParameters: 0; numMeasures: 4; code: 'M = [TS("t", 60), TS("t", 180), TS("t", 540), TS("t", 750)]' }
