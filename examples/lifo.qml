// Last in, first out
// Serving the newest job first leaves the mean wait alone and spreads it out.

Note { id: about; text: "The clerk always takes the file on top of the pile. The mean wait is\n400, just as in order of arrival. But half of the files now wait less\nthan 59 instead of 235, and a few wait very long. Set the pile's\nascending to true and compare."; x: 40; y: 40 }

RandomExponential { id: gap; mean: 125; x: 40; y: 240 }
RandomExponential { id: service; mean: 100; x: 420; y: 140 }
Arrive { id: mail; x: 210; y: 240 }
Queue { id: pile; ascending: false; x: 380; y: 240 }
Perform { id: clerk; x: 630; y: 240 }
Leave { id: done; x: 820; y: 240 }
Statistics { id: meanWait; x: 260; y: 410 }
Statistics { id: medianWait; quantile: 0.5; x: 540; y: 410 }
Statistics { id: longestWait; quantile: 1; x: 820; y: 410 }
Steering { id: steering; duration: 1000000; warmup: "auto"; replications: 10; seed: 1; x: 880; y: 40 }

Pipe { from: mail.outlet; to: pile.inlet }
Pipe { from: pile.outlet; to: clerk.inlet }
Pipe { from: clerk.outlet; to: done.inlet }

Wire { from: gap.measureRandomVariate; to: mail.parameterDuration }
Wire { from: service.measureRandomVariate; to: clerk.parameterDuration }
Wire { from: pile.measureWait; to: meanWait.parameters[0] }
Wire { from: pile.measureWait; to: medianWait.parameters[0] }
Wire { from: pile.measureWait; to: longestWait.parameters[0] }
