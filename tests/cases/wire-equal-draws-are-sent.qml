// A variate that is always 10 passes a Function and a Number. Traced: each of four reads is seen behind both.
// expect r.rows.v = [10, 10, 10, 10]
// expect s.rows.v = [10, 10, 10, 10]

Steering { id: run; duration: 35 }
Arrive { id: a }
Leave { id: out }
RandomDiscrete { id: u; probabilities: [1]; values: [10] }
Function { id: f }
Number { id: n }
Report { id: r }
Report { id: s }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: u.measureRandomVariate; to: f.parameters[0] }
Wire { from: f.measures[0]; to: n.parameterValue }
Wire { from: n.measureValue; to: a.parameterDuration }
Wire { from: f.measures[0]; to: r.parameters[0] }
Wire { from: n.measureValue; to: s.parameters[0] }
