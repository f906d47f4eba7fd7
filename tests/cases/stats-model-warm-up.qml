// Traced: waits of 0, 1, 2, 3 and 4 end at 0, 3, 6, 9 and 12. From 6 on the line holds 1 for 3 and 2 for 5 units of
// time. A block's own warm-up wins, batches of observations begin after the model's, and counters are not reset.
// expect plain.inputs[0].mean = 3
// expect own.inputs[0].mean = 2.5
// expect pairs.inputs[0].mean = 2.5
// expect length.inputs[0].mean = 1.625
// expect waits.inputs[0].edges = [2, 3, 4, 5]
// expect lengths.inputs[0].weights = [0.375, 0.625]
// expect exit.measureNumPassed = 4

Arrive { id: door; duration: 2 }
Queue { id: line }
Perform { id: desk; duration: 3 }
Leave { id: exit }
Statistics { id: plain }
Statistics { id: own; warmupWidth: 3 }
Statistics { id: pairs; timeWidths: false; batchWidth: 2 }
Statistics { id: length; timeAverage: true }
Histogram { id: waits }
Histogram { id: lengths; timeAverage: true }
Steering { duration: 14; warmup: 6 }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: desk.inlet }
Pipe { from: desk.outlet; to: exit.inlet }

Wire { from: line.measureWait; to: plain.parameters[0] }
Wire { from: line.measureWait; to: own.parameters[0] }
Wire { from: line.measureWait; to: pairs.parameters[0] }
Wire { from: line.measureWait; to: waits.parameters[0] }
Wire { from: line.measureLoad; to: length.parameters[0] }
Wire { from: line.measureLoad; to: lengths.parameters[0] }
