// An epidemic among 20,000 on a rewired ring, from 100 cases, in continuous time, 50 times. The
// result is the share that fell sick. Value: agents.rs, within 5 standard errors.
// expect result.inputs[0].mean = 0.9306 +- 0.0033

Steering { id: steering0; duration: 1000; replications: 50; seed: 1 }
Population { id: people; count: 20000; network: "ring"; degree: 10; rewire: 0.1
  init: 'if (self.index % 200 == 0) self.state = "sick"' }
State { id: healthy }
Transition { id: infect; rate: '0.4 * LINKED("people", "sick")' }
State { id: sick; color: "red" }
Transition { id: recover; rate: 1 }
State { id: immune; color: "gray" }
Function { id: atEnd; numParameters: 1; code: 'if (P[0]) M[0] = COUNT("people", "immune") / COUNT("people")' }
Statistics { id: result }

Pipe { from: people.outlet; to: healthy.inlet }
Pipe { from: healthy.outlet; to: infect.inlet }
Pipe { from: infect.outlet; to: sick.inlet }
Pipe { from: sick.outlet; to: recover.inlet }
Pipe { from: recover.outlet; to: immune.inlet }

Wire { from: steering0.measureFinished; to: atEnd.parameters[0] }
Wire { from: atEnd.measures[0]; to: result.parameters[0] }
