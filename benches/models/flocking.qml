// Flocking: 400 birds in a wrapped sky of 150 by 150, 100 rounds, 50 times. Each steers towards those
// within 15, along with them, and away from those within 1. The result is how many a bird sees in
// the end; scattered, it would be 12.5. Value: agents.rs, within 5 standard errors.
// expect result.inputs[0].mean = 49.9 +- 6.8

Steering { id: steering0; duration: 100; replications: 50; seed: 1 }
Space { id: sky; size: [150, 150]; grid: false; wrap: true }
Population { id: birds; count: 400; space: "sky"; attributes: ["vx", "vy", "seen"]
  init: 'const angle = UNIF(0, 2 * PI()); self.vx = COS(angle); self.vy = SIN(angle)'
  step: 'self.seen = NEAR("birds", 15)
    const shy = 0.015 / max(1, self.seen)
    const vx = self.vx + 0.03 * NEAR_MEAN("birds", "dx", 15) + 0.05 * NEAR_MEAN("birds", "vx", 15) - shy * NEAR_SUM("birds", "dx", 1)
    const vy = self.vy + 0.03 * NEAR_MEAN("birds", "dy", 15) + 0.05 * NEAR_MEAN("birds", "vy", 15) - shy * NEAR_SUM("birds", "dy", 1)
    const length = sqrt(vx * vx + vy * vy)
    self.vx = vx / length; self.vy = vy / length
    self.x += self.vx; self.y += self.vy' }
Function { id: atEnd; numParameters: 1; code: 'if (P[0]) M[0] = MEAN("birds", "seen")' }
Statistics { id: result }

Wire { from: steering0.measureFinished; to: atEnd.parameters[0] }
Wire { from: atEnd.measures[0]; to: result.parameters[0] }
