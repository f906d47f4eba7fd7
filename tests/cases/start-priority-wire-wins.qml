// Two Numbers feed one capacity; the wire defined last comes from the Number defined first. Traced: 2 pass, and the
// Function ends on 2.
// expect out.measureNumPassed = 2
// expect f.measures[0] = 2

Steering { id: run; duration: 100 }
Number { id: a; value: 2 }
Number { id: b; value: 5 }
Provide { id: s }
Meter { id: m }
Leave { id: out }
Function { id: f }

Pipe { from: s.outlet; to: m.inlet }
Pipe { from: m.outlet; to: out.inlet }

Wire { from: b.measureValue; to: m.parameterCapacity }
Wire { from: a.measureValue; to: m.parameterCapacity }
Wire { from: b.measureValue; to: f.parameters[0] }
Wire { from: a.measureValue; to: f.parameters[0] }
