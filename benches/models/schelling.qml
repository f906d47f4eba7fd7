// Schelling: 8,000 in two groups on 100 by 100 cells, 20 rounds, 100 times. Whoever has fewer than 8
// of their own group within two cells moves to a free cell. Value: agents.rs, within 5 standard errors.
// expect result.inputs[0].mean = 16.28 +- 0.11

Steering { id: steering0; duration: 20; replications: 100; seed: 1 }
Space { id: city; size: [100, 100]; radius: 2 }
Population { id: people; count: 8000; space: "city"; attributes: ["alike"]
  init: 'self.state = self.index % 2 ? "red" : "blue"'
  step: 'self.alike = NEIGHBOURS("people", self.state)
    if (self.alike < 8) JUMP()' }
State { id: red; color: "red" }
State { id: blue; color: "blue" }
Function { id: atEnd; numParameters: 1; code: 'if (P[0]) M[0] = MEAN("people", "alike")' }
Statistics { id: result }

Pipe { from: people.outlet; to: red.inlet }
Pipe { from: people.outlet; to: blue.inlet }

Wire { from: steering0.measureFinished; to: atEnd.parameters[0] }
Wire { from: atEnd.measures[0]; to: result.parameters[0] }
