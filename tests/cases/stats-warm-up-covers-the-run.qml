// A warm-up past the end leaves nothing. Traced: no mean in any mode, not even from the starting value.
// expect s.inputs[0].mean = null
// expect c.inputs[0].mean = null
// expect k.inputs[0].mean = null

Steering { id: run; duration: 20 }
Arrive { id: a; duration: 10 }
Leave { id: out }
Number { id: n; value: 3 }
Statistics { id: s; timeAverage: true; warmupWidth: 30 }
Statistics { id: c; cumulative: true; warmupWidth: 30 }
Statistics { id: k; warmupWidth: 30 }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: out.measureNumPassed; to: s.parameters[0] }
Wire { from: out.measureNumPassed; to: c.parameters[0] }
Wire { from: n.measureValue; to: k.parameters[0] }
