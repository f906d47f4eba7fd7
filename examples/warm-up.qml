// Warm-up
// A model starts empty, and that drags its averages down.

Note { id: about; text: "In the long run 50 cars are parked here, but every run begins with\nnone, so the mean of a whole run is only 45. The plot averages the\nruns and shows the climb ending near 500. One Statistics leaves that\npart out; another finds its own cut by the MSER rule." }

RandomExponential { id: gap; mean: 2 }
RandomExponential { id: stay; mean: 100 }
Arrive { id: entrance; beginAtZero: false }
Perform { id: carPark; capacity: Infinity }
Leave { id: exit }
EnsemblePlot { id: climb; timeAverage: true; showRaw: true }
Statistics { id: wholeRun; timeAverage: true }
Statistics { id: after500; timeAverage: true; warmupWidth: 500 }
Statistics { id: afterMser; timeAverage: true; warmupMSER: true }
Steering { id: steering; duration: 1000; replications: 50; seed: 1; speed: 0.02 }

Pipe { from: entrance.outlet; to: carPark.inlet }
Pipe { from: carPark.outlet; to: exit.inlet }

Wire { from: gap.measureRandomVariate; to: entrance.parameterDuration }
Wire { from: stay.measureRandomVariate; to: carPark.parameterDuration }
Wire { from: carPark.measureLoad; to: climb.parameters[0] }
Wire { from: carPark.measureLoad; to: wholeRun.parameters[0] }
Wire { from: carPark.measureLoad; to: after500.parameters[0] }
Wire { from: carPark.measureLoad; to: afterMser.parameters[0] }
