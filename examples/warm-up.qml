// Warm-up
// A model starts empty, and that drags its averages down.

Note { id: about; text: "In the long run 50 cars are parked here, but every run begins with\nnone, so the mean of a whole run is only 45. The plot averages the\nruns and shows the climb ending near 500. Steering's warmup leaves that\npart out. Two Statistics go their own way: one keeps the whole run,\nand one finds its own cut by the MSER rule."; x: 40; y: 40 }

RandomExponential { id: gap; mean: 2; x: 40; y: 250 }
RandomExponential { id: stay; mean: 100; x: 210; y: 150 }
Arrive { id: entrance; beginAtZero: false; symbol: "car"; x: 210; y: 250 }
Perform { id: carPark; capacity: Infinity; x: 400; y: 250 }
Leave { id: exit; x: 600; y: 250 }
EnsemblePlot { id: climb; timeAverage: true; showRaw: true; x: 60; y: 410; width: 470; height: 260 }
Statistics { id: wholeRun; timeAverage: true; warmupWidth: 0; x: 680; y: 360 }
Statistics { id: after500; timeAverage: true; x: 680; y: 470 }
Statistics { id: afterMser; timeAverage: true; warmupMSER: true; x: 680; y: 580 }
Steering { id: steering; duration: 1000; warmup: 500; replications: 50; seed: 1; x: 740; y: 40 }

Pipe { from: entrance.outlet; to: carPark.inlet }
Pipe { from: carPark.outlet; to: exit.inlet }

Wire { from: gap.measureRandomVariate; to: entrance.parameterDuration }
Wire { from: stay.measureRandomVariate; to: carPark.parameterDuration }
Wire { from: carPark.measureLoad; to: climb.parameters[0] }
Wire { from: carPark.measureLoad; to: wholeRun.parameters[0] }
Wire { from: carPark.measureLoad; to: after500.parameters[0] }
Wire { from: carPark.measureLoad; to: afterMser.parameters[0] }
