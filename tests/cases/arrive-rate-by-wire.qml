// The wire wins. Its rate is 3 and -1 in turn, for 0.1 each, and a negative rate is 0. The count is Poisson with the
// mean 3,000; the tolerance is 5 standard errors. Nobody comes at time 0 of the Arrive whose rate is 0.
// expect exit.measureNumPassed = 3000 +- 274
// expect none.measureNumPassed = 0

Arrive { id: clock; duration: 0.1 }
Leave { id: ticks }
Function { id: flicker; code: "M[0] = P[0] % 2 ? 3 : -1" }
Arrive { id: door; rate: 100; duration: 0 }
Arrive { id: shut; rate: 0 }
Leave { id: exit }
Leave { id: none }
Steering { duration: 2000; seed: 1 }

Pipe { from: clock.outlet; to: ticks.inlet }
Pipe { from: door.outlet; to: exit.inlet }
Pipe { from: shut.outlet; to: none.inlet }

Wire { from: clock.measureNumPassed; to: flicker.parameters[0] }
Wire { from: flicker.measures[0]; to: door.parameterRate }
