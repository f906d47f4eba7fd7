// 20 orders through two machines with one place between them, many times over.
RandomUniform { id: firstTime; lower: 200; upper: 600; seed: 1000000 }
RandomUniform { id: secondTime; lower: 100; upper: 400; seed: 2000000 }
Provide { id: supply }
Meter { id: orders; capacity: 20 }
Queue { id: backlog; capacity: 20 }
Perform { id: first }
Queue { id: between; capacity: 1 }
Perform { id: second }
Meter { id: done }
Leave { id: exit }
Statistics { id: makespan; quantile: 1 }
Steering { id: steering; duration: Infinity; replications: 100000; seed: 1 }

Pipe { from: supply.outlet; to: orders.inlet }
Pipe { from: orders.outlet; to: backlog.inlet }
Pipe { from: backlog.outlet; to: first.inlet }
Pipe { from: first.outlet; to: between.inlet }
Pipe { from: between.outlet; to: second.inlet }
Pipe { from: second.outlet; to: done.inlet }
Pipe { from: done.outlet; to: exit.inlet }

Wire { from: firstTime.measureRandomVariate; to: first.parameterDuration }
Wire { from: secondTime.measureRandomVariate; to: second.parameterDuration }
Wire { from: done.measureLastTime; to: makespan.parameters[0] }
