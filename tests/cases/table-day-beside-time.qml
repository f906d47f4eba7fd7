// The weekday and the times beside it are one key, and the breaks are the only values. By hand, in hours: no row holds on
// Monday at 01:00, hour 15 is in Monday's row, and hour 32 is Tuesday 08:00.
// expect look.measures[0] = 0
// expect look.measures[1] = 0.5
// expect look.measures[2] = 0.25

Steering { duration: 1; unit: "hour" }
Table { id: t; file: "table-day-beside-time.csv" }
Function { id: look; numParameters: 0; numMeasures: 3; code: 'M = [TS("t", 1), TS("t", 15), TABLE("t", DAY + 8)]' }
