// mm1.qml with exponential patience.
RandomExponential { id: gap; mean: 125 }
RandomExponential { id: service; mean: 100 }
Arrive { id: door }
RandomExponential { id: patience; mean: 500 }
Queue { id: line }
Perform { id: teller }
Leave { id: exit }
Statistics { id: times; numParameters: 2 }
Statistics { id: levels; numParameters: 2; timeAverage: true }
Steering { id: steering; duration: 250000000; seed: 1 }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: teller.inlet }
Pipe { from: teller.outlet; to: exit.inlet }
Pipe { from: line.outRenege; to: exit.inlet }

Wire { from: gap.measureRandomVariate; to: door.parameterDuration }
Wire { from: service.measureRandomVariate; to: teller.parameterDuration }
Wire { from: patience.measureRandomVariate; to: line.parameterRenegeDuration }
Wire { from: exit.measureSojourn; to: times.parameters[0] }
Wire { from: line.measureWait; to: times.parameters[1] }
Wire { from: line.measureLoad; to: levels.parameters[0] }
Wire { from: teller.measureLoad; to: levels.parameters[1] }
