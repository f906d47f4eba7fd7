// Production line: two equal saws
// A second saw of the same kind is just a capacity of 2.

Note { id: about; text: "Two saws together finish a part every 60, so the bottleneck moves to\nthe drill. Now it is the buffer that grows, and a day yields about 122\ninstead of 80." }

RandomExponential { id: gap; mean: 50 }
RandomExponential { id: sawTime; mean: 120 }
RandomExponential { id: drillTime; mean: 80 }
Arrive { id: delivery }
Queue { id: stock }
Perform { id: saw; capacity: 2 }
Queue { id: buffer }
Perform { id: drill }
Leave { id: shipped }
Chart { id: piles; numParameters: 2; sameScale: true; clearBetweenReplications: true }
Statistics { id: output; cumulative: true }
Steering { id: steering; duration: 10000; replications: 10; seed: 1 }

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
