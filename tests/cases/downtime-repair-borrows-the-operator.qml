// The only operator is on the halted job, and does the repair. Traced: work over 0-7, repair over 7-10, work until 13.
// expect exits.rows.time = [13]

Resource { id: operator }
Provide { id: jobs; limit: 1 }
Perform { id: press; capacity: 1; uses: ["operator"]; duration: 10 }
Downtime { id: wear; target: "press"; clock: "busy"; uptime: 7; downtime: 3; uses: ["operator"] }
Leave { id: exit }
Report { id: exits }
Steering { duration: 30 }

Pipe { from: jobs.outlet; to: press.inlet }
Pipe { from: press.outlet; to: exit.inlet }
Wire { from: exit.measureSojourn; to: exits.parameters[0] }
