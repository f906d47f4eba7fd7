// Other distributions (G/G/1)
// Steadier arrivals and service shorten the wait at the same load.

Note { id: about; text: "Gaps and services are normal here, cut off at 0. The cut raises both\nmeans by 29 %, so the teller is still busy half of the time. The wait\nis about 0.40, where exponential times with these means would give\n1.29. No exact formula exists for this queue." }

RandomNormal { id: gap; mean: 2; stddev: 2; lower: 0 }
RandomNormal { id: service; mean: 1; stddev: 1; lower: 0 }
Arrive { id: door }
Queue { id: line }
Perform { id: teller }
Leave { id: exit }
Histogram { id: services }
Statistics { id: wait }
Steering { id: steering; duration: 10000; replications: 10; seed: 1 }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: teller.inlet }
Pipe { from: teller.outlet; to: exit.inlet }

Wire { from: gap.measureRandomVariate; to: door.parameterDuration }
Wire { from: service.measureRandomVariate; to: teller.parameterDuration }
Wire { from: service.measureRandomVariate; to: services.parameters[0] }
Wire { from: line.measureWait; to: wait.parameters[0] }
