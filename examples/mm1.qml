// One teller (M/M/1)
// Customers come at random and line up for a single teller.

Note { id: about; text: "A customer comes every 125 seconds on average, and the teller needs\n100. The teller is idle a fifth of the time, yet in the long run a\ncustomer waits 400 seconds. Animate the model to see why."; x: 40; y: 40 }

RandomExponential { id: gap; mean: 125; x: 40; y: 240 }
RandomExponential { id: service; mean: 100; x: 420; y: 140 }
Arrive { id: door; x: 210; y: 240 }
Queue { id: line; x: 380; y: 240 }
Perform { id: teller; x: 630; y: 240 }
Leave { id: exit; x: 840; y: 240 }
Chart { id: length; clearBetweenReplications: true; x: 60; y: 410; width: 290; height: 200 }
Statistics { id: wait; x: 690; y: 520; width: 260; height: 90 }
Statistics { id: busy; timeAverage: true; x: 690; y: 410; width: 260; height: 90 }
Report { id: waits; clearBetweenReplications: false; clearBetweenEditions: false; x: 400; y: 410; width: 220; height: 200 }
Steering { id: steering; duration: 1000000; warmup: "auto"; replications: 20; seed: 88; x: 780; y: 40 }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: teller.inlet }
Pipe { from: teller.outlet; to: exit.inlet }

Wire { from: gap.measureRandomVariate; to: door.parameterDuration }
Wire { from: service.measureRandomVariate; to: teller.parameterDuration }
Wire { from: line.measureLoad; to: length.parameters[0] }
Wire { from: line.measureWait; to: wait.parameters[0] }
Wire { from: teller.measureLoad; to: busy.parameters[0] }
Wire { from: line.measureWait; to: waits.parameters[0] }
