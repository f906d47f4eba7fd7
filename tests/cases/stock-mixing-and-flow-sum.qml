// Pure b flows into pure a. Traced: 10 of each at the end; the tagged flows sum to 7, or 5 below priority 1.
// expect k.measures[0] = 0.5
// expect k.measures[1] = 7
// expect k.measures[2] = 5
// expect k.measures[3] = 0

Steering { id: run; duration: 2 }
Stock { id: s; init: 10; components: ["a", "b"]; shares: [1, 0] }
Flow { id: f; rate: 5; tag: "x"; components: ["a", "b"]; shares: [0, 1] }
Flow { id: g; rate: 2; tag: "x"; priority: 1 }
Stock { id: t }
Function { id: k; numParameters: 0; numMeasures: 4; code: 'M = [FRACTION("s", "b"), FLOWSUM("x"), FLOWSUM("x", 1), FLOWSUM("y")]' }

Pipe { from: f.outlet; to: s.inlet }
Pipe { from: g.outlet; to: t.inlet }
