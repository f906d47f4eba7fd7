// A flock
// No bird leads, and each minds only those near it. Flocks form all the same.
Note { id: about; text: "Each bird turns a little towards the heading of those in sight, a little towards\nthem, and away from any that is too close. Order is the length of the mean\nheading: near 0 in a muddle, and 1 when all fly alike. Try a shorter sight."; x: 40; y: 40 }
Space { id: sky; label: "Sky"; size: [120, 80]; grid: false; wrap: true; x: 620; y: 130; width: 520; height: 380 }
Population {
    id: birds
    label: "Birds"
    count: 300
    space: "sky"
    attributes: ["east", "north"]
    x: 40
    y: 150
    init: 'self.heading = UNIF(0, 360)'
    step: 'const crowded = NEAR("birds", 1.5) > 0
    const pull = crowded ? -0.5 : 0.03, reach = crowded ? 1.5 : sight
    const x = COS(RAD(self.heading)) + 0.3 * NEAR_MEAN("birds", "east", sight) + pull * NEAR_MEAN("birds", "dx", reach)
    const y = SIN(RAD(self.heading)) + 0.3 * NEAR_MEAN("birds", "north", sight) + pull * NEAR_MEAN("birds", "dy", reach)
    self.heading = DEG(Math.atan2(y, x)) + NORM(0, 3)
    self.east = COS(RAD(self.heading))
    self.north = SIN(RAD(self.heading))
    FORWARD(0.5)'
}
NumberInput { id: sight; label: "Sight"; initValue: 6; lower: 2; upper: 12; x: 220; y: 150 }
Function { id: order; label: "Order"; numParameters: 0; code: 'M[0] = Math.hypot(MEAN("birds", "east"), MEAN("birds", "north"))'; x: 40; y: 330 }
Chart { id: course; label: "Order over time"; clearBetweenReplications: true; x: 280; y: 320; width: 250 }
Steering { id: steering; duration: 1200; seed: 1; speed: 0.03; x: 390; y: 150 }

Wire { from: order.measures[0]; to: course.parameters[0] }

ScenePlace { of: "sky"; x: 0; y: 0; width: 780; height: 545 }
ScenePlace { of: "birds"; visible: false }
SceneTile { of: "order" }
SceneTile { of: "course" }
SceneTile { of: "sight" }
