// Three looms fail at 1 and three presses at 2. All repairs need a fitter, and the looms' the one crane too. Traced: the
// looms are mended over 1-11, 11-21 and 21-31. The presses pass them, and are mended over 2-5, 5-8 and 8-11.
// Each Report begins with the level at time 0.
// expect looms.rows.time = [0, 1, 1, 1, 11, 21, 31]
// expect presses.rows.time = [0, 2, 2, 2, 5, 8, 11]

Resource { id: loom; capacity: 3 }
Resource { id: press; capacity: 3 }
Resource { id: fitters; capacity: 2 }
Resource { id: crane }
Downtime { id: tear; target: "loom"; uptime: "TIME < 1 ? 1 : 1000"; downtime: 10; uses: ["fitters", "crane"] }
Downtime { id: jam; target: "press"; uptime: "TIME < 1 ? 2 : 1000"; downtime: 3; uses: ["fitters"] }
Report { id: looms }
Report { id: presses }
Steering { duration: 50 }

Wire { from: tear.measureDown; to: looms.parameters[0] }
Wire { from: jam.measureDown; to: presses.parameters[0] }
