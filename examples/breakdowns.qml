// A line with breakdowns
// A finite buffer keeps one machine working while the other is repaired.

Note { id: about; text: "For each machine one token goes round between up and down. The load of up,\n1 or 0, is the capacity of the machine, which halts its job meanwhile. Each is\nup 90 % of the time. The line makes about 8100 parts with no buffer,\n8400 with room for 10, and never more than 9000."; x: 40; y: 40 }

Provide { id: blanks; x: 320; y: 480 }
Perform { id: saw; duration: 1; haltExcess: true; x: 500; y: 480 }
Queue { id: buffer; capacity: 10; x: 720; y: 480 }
Perform { id: drill; duration: 1; haltExcess: true; x: 960; y: 480 }
Leave { id: done; x: 1160; y: 480 }
RandomExponential { id: uptime; mean: 90; x: 40; y: 170 }
RandomExponential { id: repair; mean: 10; x: 40; y: 280 }
Arrive { id: sawState; duration: Infinity; x: 220; y: 170 }
Perform { id: sawUp; x: 410; y: 170 }
Perform { id: sawDown; x: 410; y: 320 }
Arrive { id: drillState; duration: Infinity; x: 680; y: 170 }
Perform { id: drillUp; x: 870; y: 170 }
Perform { id: drillDown; x: 870; y: 320 }
Statistics { id: output; cumulative: true; x: 1110; y: 320 }
Statistics { id: available; timeAverage: true; x: 1110; y: 170 }
Steering { id: steering; duration: 10000; warmup: "auto"; replications: 10; seed: 1; x: 40; y: 480 }

Pipe { from: blanks.outlet; to: saw.inlet }
Pipe { from: saw.outlet; to: buffer.inlet }
Pipe { from: buffer.outlet; to: drill.inlet }
Pipe { from: drill.outlet; to: done.inlet }
Pipe { from: sawState.outlet; to: sawUp.inlet }
Pipe { from: sawUp.outlet; to: sawDown.inlet }
Pipe { from: sawDown.outlet; to: sawUp.inlet }
Pipe { from: drillState.outlet; to: drillUp.inlet }
Pipe { from: drillUp.outlet; to: drillDown.inlet }
Pipe { from: drillDown.outlet; to: drillUp.inlet }

Wire { from: uptime.measureRandomVariate; to: sawUp.parameterDuration }
Wire { from: repair.measureRandomVariate; to: sawDown.parameterDuration }
Wire { from: sawUp.measureLoad; to: saw.parameterCapacity }
Wire { from: uptime.measureRandomVariate; to: drillUp.parameterDuration }
Wire { from: repair.measureRandomVariate; to: drillDown.parameterDuration }
Wire { from: drillUp.measureLoad; to: drill.parameterCapacity }
Wire { from: done.measureNumPassed; to: output.parameters[0] }
Wire { from: drillUp.measureLoad; to: available.parameters[0] }
