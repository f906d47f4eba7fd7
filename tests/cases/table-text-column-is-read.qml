// A column of words is an error at load once code names it.
// error note row

Steering { duration: 1 }
Table { id: t; file: "table-text-columns.csv"; keyColumn: "hour" }
Function { id: look; numParameters: 0; code: 'M[0] = TIME > 5 ? TABLE("t", 9, "note") : 0' }
