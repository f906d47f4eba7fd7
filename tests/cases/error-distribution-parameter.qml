// A wired parameter is checked when a variate is drawn. The third draw, at time 20, finds a mean of -1.
// error work mean -1 20

Arrive { id: door; duration: 10 }
Perform { id: desk; capacity: Infinity }
Leave { id: exit }
Function { id: shrinking; code: "M[0] = 2 - P[0]" }
RandomExponential { id: work }

Pipe { from: door.outlet; to: desk.inlet }
Pipe { from: desk.outlet; to: exit.inlet }

Wire { from: door.measureNumPassed; to: shrinking.parameters[0] }
Wire { from: shrinking.measures[0]; to: work.parameterMean }
Wire { from: work.measureRandomVariate; to: desk.parameterDuration }
