// Three Stocks and four million Euler steps. The healthy end at about 1072.
Stock { id: healthy; init: 9990; lower: 0 }
Stock { id: sick; init: 10; lower: 0 }
Stock { id: immune }
Flow { id: infection; rate: '0.5 * LEVEL("sick") * LEVEL("healthy") / 10000' }
Flow { id: recovery; rate: 'LEVEL("sick") / 5' }
Steering { id: steering; duration: 200; dt: 0.00005; seed: 1 }

Pipe { from: healthy.outlet; to: infection.inlet }
Pipe { from: infection.outlet; to: sick.inlet }
Pipe { from: sick.outlet; to: recovery.inlet }
Pipe { from: recovery.outlet; to: immune.inlet }
