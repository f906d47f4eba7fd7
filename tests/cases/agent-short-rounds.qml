// Rounds far shorter than dt all take place: 1e-6 / 1e-10 of them.
// expect f.measures[0] = 10000
Population { id: p; count: 1; attributes: ["n"]; interval: 1e-10; step: "self.n++" }
Function { id: f; numParameters: 0; code: 'M[0] = SUM("p", "n")' }
Steering { duration: 1e-6 }
