// mm1.qml, where the server is a Resource and the service time a formula.
RandomExponential { id: gap; mean: 125 }
Resource { id: teller }
Arrive { id: door }
Queue { id: line }
Perform { id: desk; uses: ["teller"]; duration: "EXPO(100)" }
Leave { id: exit }
Statistics { id: times; numParameters: 2 }
Statistics { id: levels; numParameters: 2; timeAverage: true }
Steering { id: steering; duration: 250000000; seed: 1 }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: desk.inlet }
Pipe { from: desk.outlet; to: exit.inlet }

Wire { from: gap.measureRandomVariate; to: door.parameterDuration }
Wire { from: exit.measureSojourn; to: times.parameters[0] }
Wire { from: line.measureWait; to: times.parameters[1] }
Wire { from: line.measureLoad; to: levels.parameters[0] }
Wire { from: teller.measureLoad; to: levels.parameters[1] }
