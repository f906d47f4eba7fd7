// Both targets go down as a whole at 2, and stay so. Traced: at 5 the crew grows to 5 units, and the desk shrinks to 2.
// expect strike.measureDown = 5
// expect outage.measureDown = 2

Resource { id: crew; capacity: "1 + STEP(4, 5)" }
Perform { id: desk; capacity: "3 - STEP(1, 5)" }
Downtime { id: strike; target: "crew"; together: true; uptime: 2; downtime: 100 }
Downtime { id: outage; target: "desk"; together: true; uptime: 2; downtime: 100 }
Steering { duration: 20 }
