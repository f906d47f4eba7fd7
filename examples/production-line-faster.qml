// Production line: a faster saw
// Eight editions try ever faster saws, until the drill sets the pace.

Note { id: about; text: "Edition 0 has the old saw with a mean time of 120; each further one\ntakes 10 off. Output rises until about 70 and then levels off below\n125, which is all that the drill can do in a day."; x: 720; y: 40 }

Function { id: sawMean; code: "M[0] = 120 - 10 * P[0]"; x: 270; y: 80 }
RandomExponential { id: gap; mean: 50; x: 40; y: 200 }
RandomExponential { id: sawTime; mean: 120; x: 290; y: 200 }
RandomExponential { id: drillTime; mean: 80; x: 660; y: 200 }
Arrive { id: delivery; x: 60; y: 320; symbol: "part" }
Queue { id: stock; x: 220; y: 320 }
Perform { id: saw; x: 460; y: 320 }
Queue { id: buffer; x: 630; y: 320 }
Perform { id: drill; x: 850; y: 320 }
Leave { id: shipped; x: 1020; y: 320 }
Statistics { id: output; cumulative: true; x: 910; y: 480 }
Steering { id: steering; duration: 10000; editions: 8; replications: 10; seed: 1; x: 40; y: 40 }

Pipe { from: delivery.outlet; to: stock.inlet }
Pipe { from: stock.outlet; to: saw.inlet }
Pipe { from: saw.outlet; to: buffer.inlet }
Pipe { from: buffer.outlet; to: drill.inlet }
Pipe { from: drill.outlet; to: shipped.inlet }

Wire { from: steering.measureEdition; to: sawMean.parameters[0] }
Wire { from: sawMean.measures[0]; to: sawTime.parameterMean }
Wire { from: gap.measureRandomVariate; to: delivery.parameterDuration }
Wire { from: sawTime.measureRandomVariate; to: saw.parameterDuration }
Wire { from: drillTime.measureRandomVariate; to: drill.parameterDuration }
Wire { from: shipped.measureNumPassed; to: output.parameters[0] }
