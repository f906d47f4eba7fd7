// error rate cannot draw
Population { id: p; count: 1 }
State { id: a }
Transition { id: t; rate: 'Math["random"]()' }
Pipe { from: p.outlet; to: a.inlet }
Pipe { from: a.outlet; to: t.inlet }
Steering { duration: 1.5; seed: 1 }
