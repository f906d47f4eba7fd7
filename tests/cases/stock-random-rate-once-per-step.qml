// A drawn rate is read once per step. Traced: draws at 0, 1, 2 and the last step at 3.
// expect r.rows.time = [0, 1, 2, 3]
// expect s.measureLevel = 6

Steering { id: run; duration: 3; seed: 1 }
Stock { id: s }
Flow { id: f }
RandomDiscrete { id: u; probabilities: [1]; values: [2] }
Report { id: r }

Pipe { from: f.outlet; to: s.inlet }

Wire { from: u.measureRandomVariate; to: f.parameterRate }
Wire { from: u.measureRandomVariate; to: r.parameters[0] }
