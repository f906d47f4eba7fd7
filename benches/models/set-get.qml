// mm1.qml, with each service time carried as an attribute.
RandomExponential { id: gap; mean: 125 }
RandomExponential { id: service; mean: 100 }
Arrive { id: door }
Set { id: tag; attribute: "work" }
Queue { id: line }
Get { id: work; attribute: "work" }
Perform { id: teller }
Leave { id: exit }
Statistics { id: times; numParameters: 2 }
Statistics { id: levels; numParameters: 2; timeAverage: true }
Steering { id: steering; duration: 250000000; seed: 1 }

Pipe { from: door.outlet; to: tag.inlet }
Pipe { from: tag.outlet; to: line.inlet }
Pipe { from: line.outlet; to: work.inlet }
Pipe { from: work.outlet; to: teller.inlet }
Pipe { from: teller.outlet; to: exit.inlet }

Wire { from: gap.measureRandomVariate; to: door.parameterDuration }
Wire { from: service.measureRandomVariate; to: tag.parameterValue }
Wire { from: work.measureValue; to: teller.parameterDuration }
Wire { from: exit.measureSojourn; to: times.parameters[0] }
Wire { from: line.measureWait; to: times.parameters[1] }
Wire { from: line.measureLoad; to: levels.parameters[0] }
Wire { from: teller.measureLoad; to: levels.parameters[1] }
