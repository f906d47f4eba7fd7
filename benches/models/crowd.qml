// A closed loop in which as many wait as the Meter lets in, by a random rank and with a running patience.
RandomExponential { id: service; mean: 1 }
RandomUniform { id: jitter; upper: 1e6 }
Function { id: due; numConsumed: 1; code: "M[0] = P[0] + P[1]" }
Provide { id: supply }
Meter { id: crowd; capacity: 100000 }
Set { id: tag; attribute: "rank" }
Queue { id: line; criterion: "rank"; renegeDuration: 500000 }
Perform { id: teller }
Meter { id: served }
Steering { id: steering; duration: 2000000; seed: 1 }

Pipe { from: supply.outlet; to: crowd.inlet }
Pipe { from: crowd.outlet; to: tag.inlet }
Pipe { from: tag.outlet; to: line.inlet }
Pipe { from: line.outlet; to: teller.inlet }
Pipe { from: line.outRenege; to: tag.inlet }
Pipe { from: teller.outlet; to: served.inlet }
Pipe { from: served.outlet; to: tag.inlet }

Wire { from: service.measureRandomVariate; to: teller.parameterDuration }
Wire { from: jitter.measureRandomVariate; to: due.parameters[0] }
Wire { from: served.measureNumPassed; to: due.parameters[1] }
Wire { from: due.measures[0]; to: tag.parameterValue }
