// Pulses wider than their repeat, a train cut short, and a periodic step table. Traced shares of 20: 9, 2 + 2 + 1,
// and 8 at level 5.
// expect s.inputs.mean = [0.45, 0.25, 2]

Steering { id: run; duration: 20 }
Table { id: t; keys: [0, 3]; values: [0, 5]; interpolation: "step"; period: 5 }
Function { id: f; numParameters: 0; numMeasures: 3; code: 'M = [PULSETRAIN(1, 3, 2, 10), PULSETRAIN(0.5, 2, 4, 9.5), TS("t")]' }
Statistics { id: s; numParameters: 3; timeAverage: true }

Wire { from: f.measures[0]; to: s.parameters[0] }
Wire { from: f.measures[1]; to: s.parameters[1] }
Wire { from: f.measures[2]; to: s.parameters[2] }
