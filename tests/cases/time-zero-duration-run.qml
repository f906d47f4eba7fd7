// A run of no length. Traced: the arrival at 0 does not run and a time average has no value.
// expect out.measureNumPassed = 0
// expect s.inputs[0].mean = null

Steering { id: run; duration: 0 }
Arrive { id: a }
Leave { id: out }
Statistics { id: s; timeAverage: true }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: out.measureNumPassed; to: s.parameters[0] }
