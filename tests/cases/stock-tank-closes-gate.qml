// Each truck through the gate pours 4 into a tank that drains at 2. The gate is open below 10. It
// closes at the pouring itself, before the next truck moves, and reopens at the first step that
// finds the level below 10. Values: a short program applying the rules in docs/stocks.md; the
// balance 7*4 - 2*9 agrees.
// expect report0.rows.v = [0, 0.75, 1.5, 2.25, 4, 6, 8]
// expect tank.measureLevel = 10
// expect yard.measureLoad = 5
// expect pour.measureTotal = 28
// expect pour.measureRate = 0
// expect drain.measureTotal = 18

Steering { id: steering0; duration: 9 }
Arrive { id: trucks; duration: 0.75 }
Queue { id: yard }
Meter { id: gate }
Leave { id: leave0 }
Pipe { from: trucks.outlet; to: yard.inlet }
Pipe { from: yard.outlet; to: gate.inlet }
Pipe { from: gate.outlet; to: leave0.inlet }
Flow { id: pour; rate: 'EVENTFLOW("gate",4)' }
Stock { id: tank; lower: 0 }
Flow { id: drain; rate: 2 }
Pipe { from: pour.outlet; to: tank.inlet }
Pipe { from: tank.outlet; to: drain.inlet }
Function { id: room; numParameters: 1; code: 'M[0]=P[0]<10' }
Wire { from: tank.measureLevel; to: room.parameters[0] }
Wire { from: room.measures[0]; to: gate.parameterActive }
Report { id: report0 }
Wire { from: gate.measureLastTime; to: report0.parameters[0] }
