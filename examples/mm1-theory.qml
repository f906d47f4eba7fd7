// M/M/1 against theory
// Five estimates from long runs, each beside its exact value.

Note { id: about; text: "With a load of 100/125 = 0.8, theory gives: waiting 3.2, busy 0.8,\ninSystem 4, wait 400, sojourn 500. Each interval covers its value\nabout 19 times in 20. Counts hold for a while, so they are averaged\nover time; wait and sojourn have one value per customer."; x: 40; y: 40 }

RandomExponential { id: gap; mean: 125; x: 40; y: 240 }
RandomExponential { id: service; mean: 100; x: 420; y: 140 }
Arrive { id: door; x: 210; y: 240 }
Queue { id: line; x: 380; y: 240 }
Perform { id: teller; x: 630; y: 240 }
Leave { id: exit; x: 810; y: 240 }
Statistics { id: waiting; timeAverage: true; x: 350; y: 420 }
Statistics { id: busy; timeAverage: true; x: 350; y: 530 }
Statistics { id: wait; x: 60; y: 420 }
Statistics { id: sojourn; x: 870; y: 380 }
Function { id: sum; numParameters: 2; deferredEvaluation: true; code: "M[0] = P[0] + P[1]"; x: 640; y: 510 }
SummaryStatistics { id: inSystem; x: 870; y: 490 }
Steering { id: steering; duration: 1000000; warmup: "auto"; replications: 10; seed: 1; x: 930; y: 40 }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: teller.inlet }
Pipe { from: teller.outlet; to: exit.inlet }

Wire { from: gap.measureRandomVariate; to: door.parameterDuration }
Wire { from: service.measureRandomVariate; to: teller.parameterDuration }
Wire { from: line.measureLoad; to: waiting.parameters[0] }
Wire { from: teller.measureLoad; to: busy.parameters[0] }
Wire { from: line.measureWait; to: wait.parameters[0] }
Wire { from: exit.measureSojourn; to: sojourn.parameters[0] }
Wire { from: waiting.measures[0]; to: sum.parameters[0] }
Wire { from: busy.measures[0]; to: sum.parameters[1] }
Wire { from: sum.measures[0]; to: inSystem.parameterValue }
