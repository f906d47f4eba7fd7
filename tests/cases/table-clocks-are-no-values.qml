// Nothing says what 4:30 is, and the first column can be the keys.
// error duration keyColumn

Steering { duration: 1; unit: "minute" }
Table { id: t; file: "table-clocks-are-no-values.csv" }
Function { id: look; numParameters: 0; numMeasures: 1; code: 'M = [TABLE("t", 2)]' }
