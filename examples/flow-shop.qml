// Flow shop
// How long do twenty orders take on two machines with one place between them?

Note { id: about; text: "The Meter releases 20 orders at the start. When the one place in the\nbuffer is taken, the lathe has to hold on to its finished order. The\nmakespan, about 8280, is the latest time at the finish. The second\nedition has four times the runs, and half the interval."; x: 40; y: 40 }

RandomUniform { id: latheTime; lower: 200; upper: 600; seed: 10000; x: 450; y: 160 }
RandomUniform { id: millTime; lower: 100; upper: 400; seed: 20000; x: 100; y: 580 }
Provide { id: orders; x: 60; y: 260; symbol: "part" }
Meter { id: release; capacity: 20; x: 240; y: 260 }
Queue { id: backlog; x: 410; y: 260 }
Perform { id: lathe; x: 650; y: 260 }
Queue { id: buffer; capacity: 1; x: 60; y: 450 }
Perform { id: mill; x: 290; y: 450 }
Meter { id: finish; x: 480; y: 450 }
Leave { id: done; x: 650; y: 450 }
Statistics { id: makespan; quantile: 1; x: 790; y: 530 }
Function { id: runs; code: "M[0] = 100 * 4 ** P[0]"; x: 600; y: 40 }
Steering { id: steering; duration: 20000; editions: 2; seed: 1; x: 850; y: 40 }

Pipe { from: orders.outlet; to: release.inlet }
Pipe { from: release.outlet; to: backlog.inlet }
Pipe { from: backlog.outlet; to: lathe.inlet }
Pipe { from: lathe.outlet; to: buffer.inlet }
Pipe { from: buffer.outlet; to: mill.inlet }
Pipe { from: mill.outlet; to: finish.inlet }
Pipe { from: finish.outlet; to: done.inlet }

Wire { from: latheTime.measureRandomVariate; to: lathe.parameterDuration }
Wire { from: millTime.measureRandomVariate; to: mill.parameterDuration }
Wire { from: finish.measureLastTime; to: makespan.parameters[0] }
Wire { from: steering.measureEdition; to: runs.parameters[0] }
Wire { from: runs.measures[0]; to: steering.parameterReplications }
