// Production line: two equal saws
// A second saw of the same kind is just a capacity of 2.

Note { id: about; text: "Two saws together finish a part every 60, so the bottleneck moves to\nthe drill. Now it is the buffer that grows, and a day yields about 121\ninstead of 80."; x: 40; y: 40 }

RandomExponential { id: gap; mean: 50; x: 40; y: 150 }
RandomExponential { id: sawTime; mean: 120; x: 260; y: 170 }
RandomExponential { id: drillTime; mean: 80; x: 660; y: 170 }
Arrive { id: delivery; x: 60; y: 280; symbol: "part" }
Queue { id: stock; x: 220; y: 280 }
Perform { id: saw; capacity: 2; x: 440; y: 280 }
Queue { id: buffer; x: 620; y: 280 }
Perform { id: drill; x: 840; y: 280 }
Leave { id: shipped; x: 1010; y: 280 }
Chart { id: piles; numParameters: 2; sameScale: true; clearBetweenReplications: true; x: 460; y: 440; width: 380; height: 180 }
Statistics { id: output; cumulative: true; x: 900; y: 440 }
Steering { id: steering; duration: 10000; replications: 10; seed: 1; x: 960; y: 40 }

Pipe { from: delivery.outlet; to: stock.inlet }
Pipe { from: stock.outlet; to: saw.inlet }
Pipe { from: saw.outlet; to: buffer.inlet }
Pipe { from: buffer.outlet; to: drill.inlet }
Pipe { from: drill.outlet; to: shipped.inlet }

Wire { from: gap.measureRandomVariate; to: delivery.parameterDuration }
Wire { from: sawTime.measureRandomVariate; to: saw.parameterDuration }
Wire { from: drillTime.measureRandomVariate; to: drill.parameterDuration }
Wire { from: stock.measureLoad; to: piles.parameters[0] }
Wire { from: buffer.measureLoad; to: piles.parameters[1] }
Wire { from: shipped.measureNumPassed; to: output.parameters[0] }
