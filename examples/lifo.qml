// Last in, first out
// Serving the newest job first leaves the mean wait alone and spreads it out.

Note { id: about; text: "The clerk always takes the file on top of the pile. The mean wait is\n400, just as in order of arrival. But half of the files now wait less\nthan 59 instead of 235, and a few wait very long. Set the pile's\nascending to true and compare." }

RandomExponential { id: gap; mean: 125 }
RandomExponential { id: service; mean: 100 }
Arrive { id: mail }
Queue { id: pile; ascending: false }
Perform { id: clerk }
Leave { id: done }
Statistics { id: meanWait }
Statistics { id: medianWait; quantile: 0.5 }
Statistics { id: longestWait; quantile: 1 }
Steering { id: steering; duration: 1000000; replications: 10; seed: 1 }

Pipe { from: mail.outlet; to: pile.inlet }
Pipe { from: pile.outlet; to: clerk.inlet }
Pipe { from: clerk.outlet; to: done.inlet }

Wire { from: gap.measureRandomVariate; to: mail.parameterDuration }
Wire { from: service.measureRandomVariate; to: clerk.parameterDuration }
Wire { from: pile.measureWait; to: meanWait.parameters[0] }
Wire { from: pile.measureWait; to: medianWait.parameters[0] }
Wire { from: pile.measureWait; to: longestWait.parameters[0] }
