// Switching lines
// Shoppers join the shorter line, and cross over when the other gets shorter still.

Note { id: about; text: "A line has room for one shopper more than the other holds. So a\nnewcomer finds the longer line full, and when one line shrinks, the\nother is over its capacity and sends its last shopper across. Ties go\nto line B, whose pipe comes later: till B is the busier one." }

RandomExponential { id: gap; mean: 50 }
RandomExponential { id: serviceA; mean: 60 }
RandomExponential { id: serviceB; mean: 60 }
Arrive { id: shoppers }
Queue { id: lineA; evictExcess: true }
Queue { id: lineB; evictExcess: true }
Function { id: roomA; code: "M[0] = P[0] + 1" }
Function { id: roomB; code: "M[0] = P[0] + 1" }
Perform { id: tillA }
Perform { id: tillB }
Leave { id: exit }
Statistics { id: levels; numParameters: 4; timeAverage: true }
Steering { id: steering; duration: 300000; replications: 10; seed: 1 }

Pipe { from: shoppers.outlet; to: lineA.inlet }
Pipe { from: lineA.outlet; to: tillA.inlet }
Pipe { from: tillA.outlet; to: exit.inlet }
Pipe { from: shoppers.outlet; to: lineB.inlet }
Pipe { from: lineB.outlet; to: tillB.inlet }
Pipe { from: tillB.outlet; to: exit.inlet }
Pipe { from: lineA.outEvict; to: lineB.inlet }
Pipe { from: lineB.outEvict; to: lineA.inlet }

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
