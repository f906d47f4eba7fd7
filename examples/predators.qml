// Predators and prey
// Wolves eat sheep, sheep eat grass, and the numbers of both rise and fall.
Note { id: about; text: "Walking costs energy, eating gives it, and a birth halves it. Grazed cells\ngrow back in 20 rounds. The wolves peak after the sheep. What becomes of\nboth if the grass grows back twice as fast?"; x: 40; y: 40 }
Space {
    id: meadow
    label: "Meadow"
    size: [60, 60]
    wrap: true
    attributes: ["grass"]
    x: 620
    y: 40
    width: 420
    height: 440
    init: 'self.grass = RAND() < 0.5 ? 1 : RAND()'
    step: 'self.grass = min(1, self.grass + 1 / regrowth)'
}
Population {
    id: sheep
    label: "Sheep"
    count: 400
    space: "meadow"
    attributes: ["energy"]
    color: "#2563eb"
    x: 40
    y: 140
    init: 'self.energy = parent ? parent.energy : UNIF(1, 8)'
    step: 'self.x += PICK([-1, 0, 1]); self.y += PICK([-1, 0, 1]); self.energy -= 1
    if (self.cell.grass >= 1) { self.cell.grass = 0; self.energy += 4 }
    if (self.energy < 0) REMOVE(self)
    else if (RAND() < 0.04) { self.energy /= 2; SPAWN("sheep") }'
}
Population {
    id: wolves
    label: "Wolves"
    count: 60
    space: "meadow"
    attributes: ["energy"]
    color: "#dc2626"
    x: 40
    y: 270
    init: 'self.energy = parent ? parent.energy : UNIF(1, 30)'
    step: 'self.x += PICK([-1, 0, 1]); self.y += PICK([-1, 0, 1]); self.energy -= 1
    const prey = PICK(WITHIN("sheep", 0))
    if (prey) { REMOVE(prey); self.energy += 20 }
    if (self.energy < 0) REMOVE(self)
    else if (RAND() < 0.05) { self.energy /= 2; SPAWN("wolves") }'
}
NumberInput { id: regrowth; label: "Rounds to regrow"; initValue: 20; lower: 5; upper: 60; x: 40; y: 400 }
Chart { id: numbers; label: "Sheep and wolves"; numParameters: 2; sameScale: true; clearBetweenReplications: true; x: 270; y: 140 }
Steering { id: steering; duration: 600; seed: 1; x: 270; y: 370 }

Wire { from: sheep.measureCount; to: numbers.parameters[0] }
Wire { from: wolves.measureCount; to: numbers.parameters[1] }

ScenePlace { of: "meadow"; x: 0; y: 0; width: 510; height: 530 }
ScenePlace { of: "sheep"; x: 540; y: 0; width: 140; height: 110 }
ScenePlace { of: "wolves"; x: 540; y: 130; width: 140; height: 110 }
