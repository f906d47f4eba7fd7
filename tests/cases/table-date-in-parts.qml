// Four columns make the key, and hours become minutes. By hand: midnight is halfway from 120 to 240.
// expect look.measures[0] = 180

Steering { duration: 1; unit: "minute"; start: "2026-03-31 12:00" }
Table { id: t; file: "table-date-in-parts.csv" }
Function { id: look; numParameters: 0; numMeasures: 1; code: 'M = [TS("t", 720)]' }
