// Other distributions (G/G/1)
// Steadier arrivals and service shorten the wait at the same load.

Note { id: about; text: "Gaps and services are normal here, cut off at 0. The cut raises both\nmeans by 29 %, so the teller is still busy half of the time. The wait\nis about 0.40, where exponential times with these means would give\n1.29. No exact formula exists for this queue."; x: 40; y: 40 }

RandomNormal { id: gap; mean: 2; stddev: 2; lower: 0; x: 40; y: 240 }
RandomNormal { id: service; mean: 1; stddev: 1; lower: 0; x: 460; y: 110 }
Arrive { id: door; x: 210; y: 240 }
Queue { id: line; x: 380; y: 240 }
Perform { id: teller; x: 640; y: 240 }
Leave { id: exit; x: 830; y: 240 }
Histogram { id: services; x: 740; y: 40 }
Statistics { id: wait; x: 680; y: 400 }
Steering { id: steering; duration: 10000; warmup: "auto"; replications: 10; seed: 1; x: 40; y: 400 }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: teller.inlet }
Pipe { from: teller.outlet; to: exit.inlet }

Wire { from: gap.measureRandomVariate; to: door.parameterDuration }
Wire { from: service.measureRandomVariate; to: teller.parameterDuration }
Wire { from: service.measureRandomVariate; to: services.parameters[0] }
Wire { from: line.measureWait; to: wait.parameters[0] }
