// The leading zero shows that these are times of day. By hand: 749 is 12:29.
// expect look.measures[0] = 2
// expect look.measures[1] = 4

Steering { duration: 1; unit: "minute" }
Table { id: t; file: "table-dotted-clocks.csv" }
Function { id: look; numParameters: 0; numMeasures: 2; code: 'M = [TS("t", 749), TS("t", 750)]' }
