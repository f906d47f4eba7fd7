// Traced: the power is off over 4-7 and 11-14, and the network over 6-8 and 14-16, so both jobs work over 0-4, 8-11 and
// 16-17. Of the 18 that the run lasts, all places are down for 9.
// args --overview
// expect exits.rows.time = [17, 17]
// expect downs.rows.v = [0, 3, 0, 3, 0]
// expect overview.blocks.desks.down.mean = 0.5

Provide { id: jobs; limit: 2 }
Perform { id: desks; capacity: 3; duration: 8 }
Downtime { id: power; target: "desks"; together: true; uptime: 4; downtime: 3 }
Downtime { id: network; target: "desks"; together: true; uptime: 6; downtime: 2 }
Leave { id: exit }
Report { id: exits }
Report { id: downs }
Steering { duration: 18 }

Pipe { from: jobs.outlet; to: desks.inlet }
Pipe { from: desks.outlet; to: exit.inlet }
Wire { from: exit.measureSojourn; to: exits.parameters[0] }
Wire { from: power.measureDown; to: downs.parameters[0] }
