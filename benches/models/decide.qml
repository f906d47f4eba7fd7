// mm1.qml, where one job in ten is done again.
RandomExponential { id: gap; mean: 125 }
RandomExponential { id: service; mean: 100 }
Arrive { id: door }
RandomUniform { id: dice; lower: 0.1; upper: 1.1 }
Queue { id: line }
Perform { id: teller }
Decide { id: check }
Leave { id: exit }
Statistics { id: times; numParameters: 2 }
Statistics { id: levels; numParameters: 2; timeAverage: true }
Steering { id: steering; duration: 250000000; seed: 1 }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: teller.inlet }
Pipe { from: teller.outlet; to: check.inlet }
Pipe { from: check.outlets[0]; to: exit.inlet }
Pipe { from: check.outlets[1]; to: line.inlet }

Wire { from: gap.measureRandomVariate; to: door.parameterDuration }
Wire { from: service.measureRandomVariate; to: teller.parameterDuration }
Wire { from: dice.measureRandomVariate; to: check.parameterSelectedOutlet }
Wire { from: exit.measureSojourn; to: times.parameters[0] }
Wire { from: line.measureWait; to: times.parameters[1] }
Wire { from: line.measureLoad; to: levels.parameters[0] }
Wire { from: teller.measureLoad; to: levels.parameters[1] }
