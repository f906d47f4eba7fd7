// A model reads only files in its own folder or below it. This one exists, and would make a valid Table.
// error zero-among-rounded.csv

Steering { duration: 1 }
Table { id: t; file: "../data/zero-among-rounded.csv" }
Function { id: look; numParameters: 0; numMeasures: 1; code: 'M = [TABLE("t", 1)]' }
