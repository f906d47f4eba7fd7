// Impatient customers
// Whoever has waited for 500 seconds gives up and goes.

Note { id: about; text: "The line's renegeDuration is the customers' patience. When it runs\nout, they take outlet R. Of about 1600 customers in a run, 7.7 % are\nlost, and in return nobody waits longer than 500."; x: 40; y: 40 }

RandomExponential { id: gap; mean: 125; x: 40; y: 140 }
RandomExponential { id: service; mean: 100; x: 270; y: 150 }
Arrive { id: door; x: 60; y: 260 }
Queue { id: line; renegeDuration: 500; x: 230; y: 260 }
Perform { id: teller; x: 480; y: 260 }
Leave { id: served; x: 670; y: 260 }
Leave { id: gaveUp; x: 670; y: 380 }
Statistics { id: customers; numParameters: 2; cumulative: true; x: 840; y: 300 }
Statistics { id: longestWait; quantile: 1; x: 190; y: 450 }
Steering { id: steering; duration: 200000; warmup: "auto"; replications: 20; seed: 1; x: 900; y: 40 }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: teller.inlet }
Pipe { from: teller.outlet; to: served.inlet }
Pipe { from: line.outRenege; to: gaveUp.inlet }

Wire { from: gap.measureRandomVariate; to: door.parameterDuration }
Wire { from: service.measureRandomVariate; to: teller.parameterDuration }
Wire { from: served.measureNumPassed; to: customers.parameters[0] }
Wire { from: gaveUp.measureNumPassed; to: customers.parameters[1] }
Wire { from: line.measureWait; to: longestWait.parameters[0] }
