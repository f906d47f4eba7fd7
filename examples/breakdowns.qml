// A line with breakdowns
// A finite buffer keeps one machine working while the other is repaired.

Note { id: about; text: "Each machine has a Downtime, which halts its job\nduring the repair. Each is up 90 % of the time. In\n10000 minutes the line makes about 8100 parts with\nno buffer, 8400 with room for 10, and never more\nthan 9000. Vary the capacity of the buffer."; x: 40; y: 40 }

Provide { id: blanks; label: "Blanks"; symbol: "part"; x: 40; y: 190 }
Perform { id: saw; label: "Saw"; duration: 1; x: 200; y: 190 }
Queue { id: buffer; label: "Buffer"; capacity: 10; x: 370; y: 190 }
Perform { id: drill; label: "Drill"; duration: 1; x: 570; y: 190 }
Leave { id: done; label: "Done"; x: 740; y: 190 }
Downtime { id: sawFails; label: "Saw fails"; target: "saw"; uptime: "EXPO(90)"; downtime: "EXPO(10)"; x: 200; y: 330 }
Downtime { id: drillFails; label: "Drill fails"; target: "drill"; uptime: "EXPO(90)"; downtime: "EXPO(10)"; x: 570; y: 330 }
Result { id: output; label: "Parts in 10000 min"; value: '10000 * FIGURE("done.throughput")'; x: 400; y: 40 }
Steering { id: steering; unit: "minute"; duration: 10000; warmup: 500; replications: 20; seed: 1; x: 680; y: 40 }

Pipe { from: blanks.outlet; to: saw.inlet }
Pipe { from: saw.outlet; to: buffer.inlet }
Pipe { from: buffer.outlet; to: drill.inlet }
Pipe { from: drill.outlet; to: done.inlet }
