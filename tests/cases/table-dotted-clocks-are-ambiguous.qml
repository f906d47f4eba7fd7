// 12.30 may be half past twelve or 12.3 minutes.
// error colon decimal

Steering { duration: 1; unit: "minute" }
Table { id: t; file: "table-dotted-clocks-are-ambiguous.csv" }
Function { id: look; numParameters: 0; numMeasures: 1; code: 'M = [TS("t", 540)]' }
