// A damped spring comes to rest, but steps of 1 make each swing about three times the last.
// error dt swings

Stock { id: position; init: 1 }
Stock { id: speed }
Flow { id: moving; rate: 'LEVEL("speed")' }
Flow { id: pulling; rate: '-LEVEL("position") - 0.2 * LEVEL("speed")' }
Steering { duration: 60 }

Pipe { from: moving.outlet; to: position.inlet }
Pipe { from: pulling.outlet; to: speed.inlet }
