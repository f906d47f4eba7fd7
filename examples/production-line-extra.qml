// Production line: a cheaper second saw
// How slow may an extra saw be and still keep the drill busy?

Note { id: about; text: "The stock is piped to both saws, and a part takes whichever is free.\nThe editions give the extra saw a mean time of 300, 240, 200, 160,\n140, 120 and 100. At 240 the pair just matches the drill, and a faster\none adds less and less." }

Function { id: extraMean; code: "M[0] = [300, 240, 200, 160, 140, 120, 100][P[0]]" }
RandomExponential { id: extraTime; mean: 300 }
RandomExponential { id: gap; mean: 50 }
RandomExponential { id: sawTime; mean: 120 }
RandomExponential { id: drillTime; mean: 80 }
Arrive { id: delivery }
Queue { id: stock }
Perform { id: saw }
Queue { id: buffer }
Perform { id: drill }
Leave { id: shipped }
Perform { id: extraSaw }
Statistics { id: output; cumulative: true }
Steering { id: steering; duration: 10000; editions: 7; replications: 10; seed: 1 }

Pipe { from: delivery.outlet; to: stock.inlet }
Pipe { from: stock.outlet; to: saw.inlet }
Pipe { from: saw.outlet; to: buffer.inlet }
Pipe { from: buffer.outlet; to: drill.inlet }
Pipe { from: drill.outlet; to: shipped.inlet }
Pipe { from: stock.outlet; to: extraSaw.inlet }
Pipe { from: extraSaw.outlet; to: buffer.inlet }

Wire { from: steering.measureEdition; to: extraMean.parameters[0] }
Wire { from: extraMean.measures[0]; to: extraTime.parameterMean }
Wire { from: gap.measureRandomVariate; to: delivery.parameterDuration }
Wire { from: sawTime.measureRandomVariate; to: saw.parameterDuration }
Wire { from: extraTime.measureRandomVariate; to: extraSaw.parameterDuration }
Wire { from: drillTime.measureRandomVariate; to: drill.parameterDuration }
Wire { from: shipped.measureNumPassed; to: output.parameters[0] }
