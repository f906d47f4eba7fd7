// Words in a comment or in quotes are no draws and no self. At a rate of 1,000 the one agent has gone by the end.
// expect p.measureCount = 0
Population { id: p; count: 1 }
State { id: parent }
Transition { id: t; rate: '1000 * COUNT("p", "parent") /* not Math.random */' }
Pipe { from: p.outlet; to: parent.inlet }
Pipe { from: parent.outlet; to: t.inlet }
Steering { duration: 1.5; seed: 1 }
