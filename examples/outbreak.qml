// An outbreak fills the beds
// People fall ill by contact, queue for a hospital bed, and use up its oxygen.
Note { id: about; text: "Each has six contacts, most of them close by. One in six who fall ill needs a bed,\nand dies at a rate until they leave it cured: a tenth as fast in it while the oxygen\nlasts. Agents, a queue and a Stock share one clock. How many beds would do?"; x: 40; y: 40 }
Space { id: town; label: "Town"; size: [100, 100]; grid: false; x: 1030; y: 40; width: 340; height: 360 }
Population {
    id: people
    count: 1000
    space: "town"
    network: "ring"
    degree: 6
    rewire: 0.05
    attributes: ["inBed"]
    x: 40
    y: 160
    init: 'const angle = 2 * PI() * self.index / 1000, radius = 30 + 18 * RAND()
    self.x = 50 + radius * COS(angle); self.y = 50 + radius * SIN(angle)
    if (self.index % 250 == 0) self.state = "ill"'
}
State { id: healthy; label: "Healthy"; color: "#2563eb"; x: 230; y: 160 }
Transition { id: infect; label: "Infection"; rate: '0.2 * LINKED("people", "ill")'; x: 410; y: 160; width: 190 }
State { id: ill; label: "Ill"; color: "#ea8a0c"; x: 650; y: 160 }
Transition { id: recover; label: "Recovery"; rate: 0.2; x: 840; y: 160 }
Transition { id: worsen; label: "Worsening"; rate: 0.04; x: 40; y: 340 }
State { id: critical; label: "Critical"; color: "#dc2626"; x: 230; y: 340 }
Transition { id: die; label: "Death"; rate: 'self.inBed && oxygen > 0 ? 0.005 : 0.05'; x: 410; y: 310; width: 190 }
State { id: dead; label: "Dead"; color: "#64748b"; x: 650; y: 310 }
State { id: immune; label: "Immune"; color: "#16a34a"; x: 1060; y: 470 }
Queue { id: line; label: "Waiting for a bed"; x: 410; y: 470 }
Perform { id: beds; label: "Beds"; capacity: "bedCount"; duration: "ERLA(4, 8)"; x: 630; y: 470 }
Transition { id: cure; label: "Discharge"; x: 860; y: 470 }
Transition { id: admit; label: "Admission"; message: "bed"; action: "self.inBed = true"; x: 40; y: 480 }
Get { id: who; attribute: "agent"; x: 410; y: 620 }
Function { id: call; code: 'if (ALIVE(P[0])) SEND(P[0], "bed")'; x: 610; y: 630 }
Stock { id: oxygen; label: "Oxygen"; init: 600; lower: 0; x: 40; y: 640 }
Flow { id: use; rate: "beds.load"; x: 230; y: 640 }
NumberInput { id: bedCount; label: "Beds"; initValue: 12; lower: 1; upper: 60; x: 860; y: 630 }
Chart { id: course; label: "Ill and critical"; numParameters: 2; sameScale: true; clearBetweenReplications: true; x: 1230; y: 430; width: 240 }
Result { id: deaths; value: "dead.count"; x: 1060; y: 630 }
Steering { id: steering; unit: "day"; duration: 120; replications: 20; dt: 0.25; seed: 1; x: 840; y: 10 }

Pipe { from: people.outlet; to: healthy.inlet }
Pipe { from: healthy.outlet; to: infect.inlet }
Pipe { from: infect.outlet; to: ill.inlet }
Pipe { from: ill.outlet; to: recover.inlet }
Pipe { from: recover.outlet; to: immune.inlet }
Pipe { from: ill.outlet; to: worsen.inlet }
Pipe { from: worsen.outlet; to: critical.inlet }
Pipe { from: critical.outlet; to: die.inlet }
Pipe { from: die.outlet; to: dead.inlet }
Pipe { from: critical.outlet; to: admit.inlet }
Pipe { from: admit.outlet; to: critical.inlet }
Pipe { from: critical.outlet; to: cure.inlet }
Pipe { from: cure.outlet; to: immune.inlet }
Pipe { from: critical.outEntity; to: line.inlet }
Pipe { from: line.outlet; to: who.inlet }
Pipe { from: who.outlet; to: beds.inlet }
Pipe { from: beds.outlet; to: cure.inEntity }
Pipe { from: oxygen.outlet; to: use.inlet }

Wire { from: who.measureValue; to: call.parameters[0] }
Wire { from: ill.measureCount; to: course.parameters[0] }
Wire { from: critical.measureCount; to: course.parameters[1] }

ScenePlace { of: "town"; x: 0; y: 0; width: 440; height: 460 }
ScenePlace { of: "healthy"; x: 470; y: 0; width: 140; height: 110 }
ScenePlace { of: "ill"; x: 650; y: 0; width: 140; height: 110 }
ScenePlace { of: "immune"; x: 830; y: 0; width: 140; height: 110 }
ScenePlace { of: "dead"; x: 470; y: 150; width: 140; height: 110 }
ScenePlace { of: "critical"; x: 650; y: 150; width: 140; height: 110 }
ScenePlace { of: "line"; x: 470; y: 300; width: 230; height: 230 }
ScenePlace { of: "beds"; x: 740; y: 300; width: 280; height: 230; symbol: "bed" }
ScenePlace { of: "oxygen"; x: 0; y: 480; width: 440; height: 90 }
SceneWalk { from: "critical"; to: "immune"; visible: false }
SceneTile { of: "course" }
SceneTile { of: "bedCount" }
