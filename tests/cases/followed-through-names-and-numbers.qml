// The time reaches a gate through a name, a Function and a Number. Traced: the gate opens at the step of 7.
// expect gate.measureLastTime = 7

Function { id: clock; numParameters: 0; code: "M[0] = TIME" }
Function { id: isOpen; numParameters: 0; code: 'M[0] = VAR("clock") >= 7' }
Number { id: shown }
Provide { id: jobs }
Meter { id: gate; capacity: 1 }
Leave { id: exit }
Steering { duration: 20 }

Pipe { from: jobs.outlet; to: gate.inlet }
Pipe { from: gate.outlet; to: exit.inlet }

Wire { from: isOpen.measures[0]; to: shown.parameterValue }
Wire { from: shown.measureValue; to: gate.parameterActive }
