// One entity goes round three times, and seizes 2 pegs and a jig each time. Traced: the Release frees all at 3, and each
// of the three jigs has then served its one job, and fails.
// Each Report begins with the level at time 0.
// expect held.rows.time = [0, 0, 1, 2, 3]
// expect pegs.measureLoad = 0
// expect jigs.measureLoad = 0
// expect wear.measureDown = 3

Resource { id: pegs; capacity: Infinity }
Resource { id: jigs; capacity: 4 }
Downtime { id: wear; target: "jigs"; clock: "jobs"; rule: "finish"; uptime: 1; downtime: 100 }
Provide { id: job; limit: 1 }
Queue { id: line }
Seize { id: take; resources: ["pegs", "jigs"]; amounts: [2, 1] }
Perform { id: work; capacity: 1; duration: 1 }
Decide { id: done; conditions: ["AGE() >= 3"] }
Release { id: free; resources: [] }
Perform { id: rest; duration: Infinity }
Report { id: held }
Steering { duration: 10 }

Pipe { from: job.outlet; to: line.inlet }
Pipe { from: line.outlet; to: take.inlet }
Pipe { from: take.outlet; to: work.inlet }
Pipe { from: work.outlet; to: done.inlet }
Pipe { from: done.outlets[0]; to: free.inlet }
Pipe { from: done.outlets[1]; to: line.inlet }
Pipe { from: free.outlet; to: rest.inlet }

Wire { from: pegs.measureLoad; to: held.parameters[0] }
