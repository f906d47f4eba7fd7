// How many agents?
// An Explorer adds agents, edition by edition, until the wait is short enough.

Note { id: about; text: "The Explorer's code sets the number of agents, runs an edition with\nyield, and reads the mean wait. Five agents give 55 seconds, six give\n14 and seven 4.5, which meets the target of 8. The code then ends, and\nwith it the experiment."; x: 40; y: 40 }

Explorer { id: staffing; code: "let agents = 5\ndo {\n  M[0] = agents++\n  yield\n} while (P[0] > 8)"; x: 360; y: 150 }
RandomExponential { id: gap; mean: 25; seed: 10000; x: 40; y: 290 }
RandomExponential { id: talk; mean: 100; seed: 20000; x: 420; y: 420 }
Arrive { id: calls; x: 210; y: 290 }
Queue { id: line; x: 380; y: 290 }
Perform { id: agents; x: 630; y: 290 }
Leave { id: hangUp; x: 830; y: 290 }
Statistics { id: wait; x: 60; y: 150 }
Steering { id: steering; duration: 100000; warmup: "auto"; editions: 10; replications: 10; seed: 1; x: 780; y: 40 }

Pipe { from: calls.outlet; to: line.inlet }
Pipe { from: line.outlet; to: agents.inlet }
Pipe { from: agents.outlet; to: hangUp.inlet }

Wire { from: staffing.measures[0]; to: agents.parameterCapacity }
Wire { from: gap.measureRandomVariate; to: calls.parameterDuration }
Wire { from: talk.measureRandomVariate; to: agents.parameterDuration }
Wire { from: line.measureWait; to: wait.parameters[0] }
Wire { from: wait.measures[1]; to: staffing.parameters[0] }
