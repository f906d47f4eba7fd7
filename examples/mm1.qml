// One teller (M/M/1)
// Customers come at random and line up for a single teller.

Note { id: about; text: "A customer comes every 125 seconds on average, and the teller needs\n100. The teller is idle a fifth of the time, yet in the long run a\ncustomer waits 400 seconds. Animate the model to see why." }

RandomExponential { id: gap; mean: 125 }
RandomExponential { id: service; mean: 100 }
Arrive { id: door }
Queue { id: line }
Perform { id: teller }
Leave { id: exit }
Chart { id: length; clearBetweenReplications: true }
Statistics { id: wait }
Statistics { id: busy; timeAverage: true }
Report { id: waits }
Steering { id: steering; duration: 100000; replications: 10; seed: 88 }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: teller.inlet }
Pipe { from: teller.outlet; to: exit.inlet }

Wire { from: gap.measureRandomVariate; to: door.parameterDuration }
Wire { from: service.measureRandomVariate; to: teller.parameterDuration }
Wire { from: line.measureLoad; to: length.parameters[0] }
Wire { from: line.measureWait; to: wait.parameters[0] }
Wire { from: teller.measureLoad; to: busy.parameters[0] }
Wire { from: line.measureWait; to: waits.parameters[0] }
