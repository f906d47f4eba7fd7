// In a synchronous round a Function sees the round's start, also of the agent that asks it.
// expect after.measures[0] = 7
// expect after.measures[1] = 0
Population { id: p; count: 1; attributes: ["a", "seen"]; update: "synchronous"; step: 'self.a = 7; self.seen = AUX("f")' }
Function { id: f; numParameters: 0; code: 'M[0] = AGENT("p", 0).a' }
Function { id: after; numParameters: 0; numMeasures: 2; code: 'M = [SUM("p", "a"), SUM("p", "seen")]' }
Steering { duration: 1.5; seed: 1 }
