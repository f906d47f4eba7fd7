// mm1.qml, with the served packed in fours and unpacked again.
RandomExponential { id: gap; mean: 125 }
RandomExponential { id: service; mean: 100 }
Arrive { id: door }
Queue { id: line }
Perform { id: teller }
Provide { id: boxes }
Pack { id: pack; capacity: 4 }
Unpack { id: unpack }
Leave { id: bin }
Leave { id: exit }
Statistics { id: times; numParameters: 2 }
Statistics { id: levels; numParameters: 2; timeAverage: true }
Steering { id: steering; duration: 250000000; seed: 1 }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: teller.inlet }
Pipe { from: teller.outlet; to: pack.inlet }
Pipe { from: pack.outlet; to: unpack.inlet }
Pipe { from: unpack.outlet; to: exit.inlet }
Pipe { from: boxes.outlet; to: pack.inPacket }
Pipe { from: unpack.outPack; to: bin.inlet }

Wire { from: gap.measureRandomVariate; to: door.parameterDuration }
Wire { from: service.measureRandomVariate; to: teller.parameterDuration }
Wire { from: exit.measureSojourn; to: times.parameters[0] }
Wire { from: line.measureWait; to: times.parameters[1] }
Wire { from: line.measureLoad; to: levels.parameters[0] }
Wire { from: teller.measureLoad; to: levels.parameters[1] }
