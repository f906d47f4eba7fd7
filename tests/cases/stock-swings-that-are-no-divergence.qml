// Noise, a thermostat, and swings that a rate dictates all go on. Closed form: the forced level is the sum of (-1.01)^k.
// expect forced.measureLevel = -0.8481660842893177
// expect replications = 30

Stock { id: noisy }
Flow { id: noise; rate: 'NORM(0, 1) - LEVEL("noisy") / 2' }
Stock { id: room; init: 19.5 }
Flow { id: heating; rate: 'IF(LEVEL("room") < 20, 1, -1)' }
Stock { id: forced }
Flow { id: forcing; rate: "(-1.01) ** TIME" }
Steering { duration: 100; replications: 30; seed: 1 }

Pipe { from: noise.outlet; to: noisy.inlet }
Pipe { from: heating.outlet; to: room.inlet }
Pipe { from: forcing.outlet; to: forced.inlet }
