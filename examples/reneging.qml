// Impatient customers
// Whoever has waited for 500 seconds gives up and goes.

Note { id: about; text: "The line's renegeDuration is the customers' patience. When it runs\nout, they take outlet R. Of about 1600 customers in a run, 7.7 % are\nlost, and in return nobody waits longer than 500." }

RandomExponential { id: gap; mean: 125 }
RandomExponential { id: service; mean: 100 }
Arrive { id: door }
Queue { id: line; renegeDuration: 500 }
Perform { id: teller }
Leave { id: served }
Leave { id: gaveUp }
Statistics { id: customers; numParameters: 2; cumulative: true }
Statistics { id: longestWait; quantile: 1 }
Steering { id: steering; duration: 200000; replications: 20; seed: 1 }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: teller.inlet }
Pipe { from: teller.outlet; to: served.inlet }
Pipe { from: line.outRenege; to: gaveUp.inlet }

Wire { from: gap.measureRandomVariate; to: door.parameterDuration }
Wire { from: service.measureRandomVariate; to: teller.parameterDuration }
Wire { from: served.measureNumPassed; to: customers.parameters[0] }
Wire { from: gaveUp.measureNumPassed; to: customers.parameters[1] }
Wire { from: line.measureWait; to: longestWait.parameters[0] }
