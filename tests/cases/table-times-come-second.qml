// The header says that the second column has the keys. By hand: 15:00 is in the second shift.
// expect look.measures[0] = 5

Steering { duration: 1; unit: "hour" }
Table { id: t; file: "table-times-come-second.csv" }
Function { id: look; numParameters: 0; code: 'M[0] = TS("t", 15)' }
