// The tank has 20,000 after as many time units, which is past the usual duration. A Result counts within the warm-up.
// expect replications = 3
// expect end.inputs[0].replicationMeans = [20000, 20000, 20000]

Flow { id: tap; rate: 1 }
Stock { id: tank }
Result { id: end; value: "TIME" }
Steering { replications: 3; dt: 100; warmup: 30000; until: 'VAR("tank") >= 20000' }

Pipe { from: tap.outlet; to: tank.inlet }
