// Machines and repairers
// Ten machines share two repairers, in a model without entities.

Note { id: about; text: "Each machine runs for 40 hours on average, and then\nneeds a repairer for 6. Theory says that 8.32\nmachines run, and 0.43 wait for a repairer. Animate\nit to see them fail, then try one repairer, or\nthree."; x: 40; y: 40 }

Resource { id: machines; label: "Machines"; capacity: 10; x: 40; y: 190 }
Resource { id: repairers; label: "Repairers"; capacity: 2; x: 420; y: 190 }
Downtime { id: failures; label: "Failures"; target: "machines"; uptime: "EXPO(40)"; downtime: "EXPO(6)"; uses: ["repairers"]; x: 230; y: 190 }
Result { id: running; label: "Machines running"; value: "machines.available"; timeAverage: true; x: 40; y: 340 }
Result { id: unattended; label: "Machines waiting"; value: "failures.down - repairers.load"; timeAverage: true; x: 310; y: 340 }
Steering { id: steering; unit: "hour"; duration: 20000; warmup: 500; replications: 20; seed: 1; x: 400; y: 40 }
