// The jobs are the keys, and the header says that the times are durations. By hand: 2:45 is 165 minutes.
// expect look.measures[0] = 165

Steering { duration: 1; unit: "minute" }
Table { id: t; file: "table-durations-come-second.csv" }
Function { id: look; numParameters: 0; numMeasures: 1; code: 'M = [TABLE("t", 2)]' }
