// Schelling's city
// Nobody minds a mixed street, and yet the city falls apart into quarters.
Note { id: about; text: "In each round, whoever has less than the wanted share of their own group\namong their neighbours moves to an empty house. Even at a third, the\nquarters form. What happens at 0.75? Double-click the city to enlarge it."; x: 40; y: 40 }
Space { id: city; label: "City"; size: [50, 50]; wrap: true; x: 640; y: 40; width: 400; height: 420 }
Population {
    id: people
    count: 2200
    space: "city"
    attributes: ["alike", "moved"]
    x: 40
    y: 180
    init: 'self.state = self.index % 2 ? "orange" : "blue"'
    step: 'self.alike = XIDZ(NEIGHBOURS("people", self.state), NEIGHBOURS("people"), 1)
    self.moved = self.alike < wanted
    if (self.moved) JUMP()'
}
State { id: blue; label: "Blue"; color: "#2563eb"; x: 240; y: 130 }
State { id: orange; label: "Orange"; color: "#ea8a0c"; x: 240; y: 250 }
NumberInput { id: wanted; label: "Wanted share"; initValue: 0.5; lower: 0; upper: 1; x: 430; y: 150 }
Function { id: alike; label: "Neighbours alike"; numParameters: 0; code: 'M[0] = MEAN("people", "alike")'; x: 40; y: 400 }
Chart { id: course; label: "Neighbours alike"; clearBetweenReplications: true; x: 300; y: 380 }
Result { id: segregation; value: 'MEAN("people", "alike")'; x: 640; y: 480 }
Steering { id: steering; duration: 30; seed: 1; speed: 0.001; x: 430; y: 250 }

Pipe { from: people.outlet; to: blue.inlet }
Pipe { from: people.outlet; to: orange.inlet }

Wire { from: alike.measures[0]; to: course.parameters[0] }

ScenePlace { of: "city"; x: 0; y: 0; width: 510; height: 530 }
ScenePlace { of: "blue"; x: 540; y: 0; width: 140; height: 110 }
ScenePlace { of: "orange"; x: 540; y: 130; width: 140; height: 110 }
SceneTile { of: "alike" }
SceneTile { of: "course"; label: "Round by round" }
SceneTile { of: "wanted" }
