// A filling line
// Bottles draw from a tank that a pump fills in batches.

Note { id: about; text: "The pump gives 12 litres a minute, for 10 minutes in every 15. Each bottle\nthat passes the gate takes 2.5 litres at once: that is an EVENTFLOW.\nThe gate is open while the tank holds enough for a bottle, so the filler\nstands still for part of each break."; x: 40; y: 40 }

Flow { id: pump; rate: '12 * PULSETRAIN(0, 10, 15, Infinity)'; x: 40; y: 170 }
Stock { id: tank; init: 20; lower: 0; upper: 50; x: 310; y: 170 }
Flow { id: pour; rate: 'EVENTFLOW("gate", 2.5)'; x: 520; y: 170 }
Function { id: enough; numParameters: 0; code: 'M[0] = LEVEL("tank") >= 2.5'; x: 40; y: 330 }
Provide { id: bottles; x: 120; y: 430 }
Meter { id: gate; x: 320; y: 430 }
Perform { id: filler; duration: 0.25; x: 520; y: 430 }
Leave { id: crates; x: 720; y: 430 }
Chart { id: level; x: 790; y: 170 }
Statistics { id: filled; cumulative: true; x: 900; y: 430 }
Steering { id: steering; duration: 60; dt: 0.25; seed: 1; x: 560; y: 30 }

Pipe { from: pump.outlet; to: tank.inlet }
Pipe { from: tank.outlet; to: pour.inlet }
Pipe { from: bottles.outlet; to: gate.inlet }
Pipe { from: gate.outlet; to: filler.inlet }
Pipe { from: filler.outlet; to: crates.inlet }

Wire { from: enough.measures[0]; to: gate.parameterActive }
Wire { from: tank.measureLevel; to: level.parameters[0] }
Wire { from: crates.measureNumPassed; to: filled.parameters[0] }
