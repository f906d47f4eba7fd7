// Production line: a cheaper second saw
// How slow may an extra saw be and still keep the drill busy?

Note { id: about; text: "The stock is piped to both saws, and a part takes whichever is free.\nThe editions give the extra saw a mean time of 300, 240, 200, 160,\n140, 120 and 100. At 240 the pair just matches the drill, and a faster\none adds less and less."; x: 40; y: 40 }

Function { id: extraMean; code: "M[0] = [300, 240, 200, 160, 140, 120, 100][P[0]]"; x: 270; y: 530 }
RandomExponential { id: extraTime; mean: 300; x: 280; y: 400 }
RandomExponential { id: gap; mean: 50; x: 40; y: 140 }
RandomExponential { id: sawTime; mean: 120; x: 260; y: 150 }
RandomExponential { id: drillTime; mean: 80; x: 700; y: 150 }
Arrive { id: delivery; x: 60; y: 260; symbol: "part" }
Queue { id: stock; x: 220; y: 260 }
Perform { id: saw; x: 460; y: 260 }
Queue { id: buffer; x: 660; y: 260 }
Perform { id: drill; x: 880; y: 260 }
Leave { id: shipped; x: 1050; y: 260 }
Perform { id: extraSaw; x: 460; y: 400 }
Statistics { id: output; cumulative: true; x: 940; y: 420 }
Steering { id: steering; duration: 10000; editions: 7; replications: 10; seed: 1; x: 40; y: 480 }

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
