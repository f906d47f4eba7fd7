// A replayed day
// The model runs on recorded gaps and service times, in their order.

Note { id: about; text: "The Tables hold one day at a counter: 36 gaps and service times in minutes,\nmade up for this example. No random number is drawn, so the waits\nshould be those that were seen that day; if not, the model is wrong.\nReplay data… in the Properties of an Arrive or a Perform writes such blocks."; x: 40; y: 40 }

Table { id: gaps; keys: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36]; values: [14.6, 20.3, 23.8, 42.8, 20.2, 38.3, 0.4, 9.4, 43.1, 15.7, 34.7, 1.8, 9.5, 2.5, 7.1, 7.7, 0.1, 2.2, 3, 22.3, 13.1, 1.6, 14.4, 1.3, 8.6, 1.2, 0, 30.8, 3.5, 3.6, 60.6, 30.9, 5.1, 48.8, 11.6, 17]; interpolation: "step"; x: 40; y: 170 }
Function { id: nextGap; numParameters: 0; init: "row = 0"; code: 'M[0] = ++row <= 36 ? TABLE("gaps", row) : Infinity'; x: 40; y: 320 }
Table { id: times; keys: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36]; values: [6, 13.5, 8.1, 5.1, 7.3, 1.2, 7.8, 17.7, 7.5, 13.9, 15.1, 2.2, 8.1, 5.7, 5.9, 26.5, 7.8, 10.4, 4.5, 16.8, 2.9, 4.2, 11.9, 7.8, 10.7, 7.5, 3.9, 13.5, 5.4, 8.7, 11.5, 9.4, 3.4, 2.8, 14.6, 12.2]; interpolation: "step"; x: 250; y: 470 }
Function { id: nextTime; numParameters: 0; init: "row = -1 // It also runs as the run starts."; code: 'M[0] = ++row <= 36 ? TABLE("times", row) : Infinity'; x: 420; y: 490 }
Arrive { id: door; beginAtZero: false; x: 300; y: 320 }
Queue { id: line; x: 470; y: 320 }
Perform { id: counter; x: 690; y: 320 }
Leave { id: exit; x: 880; y: 320 }
Chart { id: waits; x: 690; y: 100 }
Statistics { id: wait; x: 720; y: 470 }
Steering { id: steering; duration: Infinity; seed: 1; x: 40; y: 470 }

Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: counter.inlet }
Pipe { from: counter.outlet; to: exit.inlet }

Wire { from: nextGap.measures[0]; to: door.parameterDuration }
Wire { from: nextTime.measures[0]; to: counter.parameterDuration }
Wire { from: line.measureWait; to: waits.parameters[0] }
Wire { from: line.measureWait; to: wait.parameters[0] }
