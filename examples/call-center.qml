// Call center
// One stream of calls is split between regular and premium agents.

Note { id: about; text: "A call comes every 75 seconds and lasts 500. One in eleven is a\npremium call: the uniform number is then 1 or more, which selects\noutlet 1. Premium agents are busy half as often as regular ones, yet\ntheir callers wait 50.6 against 13.6. Small teams pay for chance."; x: 40; y: 40 }

RandomExponential { id: gap; mean: 75; x: 40; y: 170 }
RandomUniform { id: kind; lower: 0; upper: 1.1; x: 210; y: 170 }
RandomExponential { id: regularTalk; mean: 500; x: 490; y: 60 }
RandomExponential { id: premiumTalk; mean: 500; x: 480; y: 520 }
Arrive { id: calls; x: 60; y: 300 }
Decide { id: switchboard; x: 240; y: 300 }
Queue { id: regularLine; x: 450; y: 170 }
Queue { id: premiumLine; x: 450; y: 390 }
Perform { id: regularAgents; capacity: 10; x: 690; y: 170 }
Perform { id: premiumAgents; capacity: 2; x: 690; y: 390 }
Leave { id: hangUp; x: 960; y: 170 }
Statistics { id: wait; numParameters: 2; x: 950; y: 500 }
Statistics { id: busy; numParameters: 2; timeAverage: true; x: 950; y: 340 }
Steering { id: steering; duration: 750000; warmup: "auto"; replications: 10; seed: 1; x: 40; y: 470 }

Pipe { from: calls.outlet; to: switchboard.inlet }
Pipe { from: switchboard.outlets[0]; to: regularLine.inlet }
Pipe { from: regularLine.outlet; to: regularAgents.inlet }
Pipe { from: regularAgents.outlet; to: hangUp.inlet }
Pipe { from: switchboard.outlets[1]; to: premiumLine.inlet }
Pipe { from: premiumLine.outlet; to: premiumAgents.inlet }
Pipe { from: premiumAgents.outlet; to: hangUp.inlet }

Wire { from: gap.measureRandomVariate; to: calls.parameterDuration }
Wire { from: kind.measureRandomVariate; to: switchboard.parameterSelectedOutlet }
Wire { from: regularTalk.measureRandomVariate; to: regularAgents.parameterDuration }
Wire { from: premiumTalk.measureRandomVariate; to: premiumAgents.parameterDuration }
Wire { from: regularLine.measureWait; to: wait.parameters[0] }
Wire { from: premiumLine.measureWait; to: wait.parameters[1] }
Wire { from: regularAgents.measureLoad; to: busy.parameters[0] }
Wire { from: premiumAgents.measureLoad; to: busy.parameters[1] }
