// Five tellers (M/M/5)
// One line feeds five tellers, which cuts the wait at the same load.

Note { id: about; text: "Five times the customers meet five times the tellers, so each teller\nis still busy 80 % of the time. But Erlang's C formula gives a wait of\nonly 55.4, against 400 with one teller: a long service no longer holds\nup everybody else."; x: 40; y: 40 }

RandomExponential { id: gap; mean: 25; x: 40; y: 240 }
RandomExponential { id: service; mean: 100; x: 420; y: 140 }
Arrive { id: door; x: 210; y: 240 }
Queue { id: line; x: 380; y: 240 }
Perform { id: tellers; capacity: 5; x: 630; y: 240 }
Leave { id: exit; x: 840; y: 240 }
Chart { id: loads; numParameters: 2; sameScale: true; clearBetweenReplications: true; x: 350; y: 400 }
Histogram { id: busy; timeAverage: true; x: 710; y: 400; width: 240; height: 180 }
Statistics { id: wait; x: 60; y: 400 }
Steering { id: steering; duration: 200000; warmup: "auto"; replications: 10; seed: 1; x: 780; y: 40 }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: tellers.inlet }
Pipe { from: tellers.outlet; to: exit.inlet }

Wire { from: gap.measureRandomVariate; to: door.parameterDuration }
Wire { from: service.measureRandomVariate; to: tellers.parameterDuration }
Wire { from: line.measureLoad; to: loads.parameters[0] }
Wire { from: tellers.measureLoad; to: loads.parameters[1] }
Wire { from: tellers.measureLoad; to: busy.parameters[0] }
Wire { from: line.measureWait; to: wait.parameters[0] }
