// Switching lines
// Shoppers join the shorter line, and cross over when the other gets shorter still.

Note { id: about; text: "A line has room for one shopper more than the other holds. So a\nnewcomer finds the longer line full, and when one line shrinks, the\nother is over its capacity and sends its last shopper across. Ties go\nto line B, whose pipe comes later: till B is the busier one."; x: 40; y: 40 }

RandomExponential { id: gap; mean: 50; x: 40; y: 160 }
RandomExponential { id: serviceA; mean: 60; x: 550; y: 40 }
RandomExponential { id: serviceB; mean: 60; x: 550; y: 570 }
Arrive { id: shoppers; x: 60; y: 280 }
Queue { id: lineA; evictExcess: true; x: 510; y: 150 }
Queue { id: lineB; evictExcess: true; x: 510; y: 410 }
Function { id: roomA; code: "M[0] = P[0] + 1"; x: 260; y: 170 }
Function { id: roomB; code: "M[0] = P[0] + 1"; x: 260; y: 430 }
Perform { id: tillA; x: 780; y: 150 }
Perform { id: tillB; x: 780; y: 410 }
Leave { id: exit; x: 1000; y: 150 }
Statistics { id: levels; numParameters: 4; timeAverage: true; x: 1000; y: 340 }
Steering { id: steering; duration: 300000; warmup: "auto"; replications: 10; seed: 1; x: 40; y: 510 }

Pipe { from: shoppers.outlet; to: lineA.inlet }
Pipe { from: lineA.outlet; to: tillA.inlet }
Pipe { from: tillA.outlet; to: exit.inlet }
Pipe { from: shoppers.outlet; to: lineB.inlet }
Pipe { from: lineB.outlet; to: tillB.inlet }
Pipe { from: tillB.outlet; to: exit.inlet }
Pipe { from: lineA.outEvict; to: lineB.inlet; color: "#e8710a" }
Pipe { from: lineB.outEvict; to: lineA.inlet; color: "#e8710a" }

Wire { from: gap.measureRandomVariate; to: shoppers.parameterDuration }
Wire { from: serviceA.measureRandomVariate; to: tillA.parameterDuration }
Wire { from: serviceB.measureRandomVariate; to: tillB.parameterDuration }
Wire { from: lineB.measureLoad; to: roomA.parameters[0] }
Wire { from: lineA.measureLoad; to: roomB.parameters[0] }
Wire { from: roomA.measures[0]; to: lineA.parameterCapacity }
Wire { from: roomB.measures[0]; to: lineB.parameterCapacity }
Wire { from: lineA.measureLoad; to: levels.parameters[0] }
Wire { from: lineB.measureLoad; to: levels.parameters[1] }
Wire { from: tillA.measureLoad; to: levels.parameters[2] }
Wire { from: tillB.measureLoad; to: levels.parameters[3] }
