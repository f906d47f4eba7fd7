// 400 households of 4 count themselves; then every first member moves to household 0, which comes to have 403.
// expect f.measures[0] = 4
// expect f.measures[1] = 403
// expect f.measures[2] = 3
Population { id: p; count: 1600; attributes: ["home", "size"]; update: "synchronous"
    init: 'self.home = floor(self.index / 4)'
    step: 'self.size = COUNT("p", "home", self.home); if (self.index % 4 == 0) self.home = 0' }
Function { id: f; numParameters: 0; numMeasures: 3; code: 'M = [MEAN("p", "size"), COUNT("p", "home", 0), COUNT("p", "home", 399)]' }
Steering { duration: 1.5; seed: 1 }
