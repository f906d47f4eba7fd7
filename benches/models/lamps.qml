// Lamps that fail and are mended, for the memory and the time that an agent takes.
Steering { id: steering; duration: 2; seed: 1 }
Population { id: lamps; count: 1000000 }
State { id: on }
Transition { id: fail; rate: 1 }
State { id: off }
Transition { id: mend; rate: 3 }

Pipe { from: lamps.outlet; to: on.inlet }
Pipe { from: on.outlet; to: fail.inlet }
Pipe { from: fail.outlet; to: off.inlet }
Pipe { from: off.outlet; to: mend.inlet }
Pipe { from: mend.outlet; to: on.inlet }
