// A width longer than the run. Traced: the level is 1 for 10 and 2 for 10.
// expect s.inputs[0].mean = 1.5

Steering { id: run; duration: 20 }
Arrive { id: a; duration: 10 }
Leave { id: out }
Statistics { id: s; timeAverage: true; batchWidth: 50 }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: out.measureNumPassed; to: s.parameters[0] }
