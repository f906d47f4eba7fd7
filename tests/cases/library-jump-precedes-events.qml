// A gate closes at exactly the time of an arrival. Traced: the arrival of time 10 is refused.
// expect out.measureNumPassed = 2

Steering { id: run; duration: 20 }
Arrive { id: a; duration: 5 }
Meter { id: m }
Leave { id: out }
Function { id: c; numParameters: 0; code: "M[0] = 9 + STEP(-9, 10)" }

Pipe { from: a.outlet; to: m.inlet }
Pipe { from: m.outlet; to: out.inlet }

Wire { from: c.measures[0]; to: m.parameterCapacity }
