// Traced. 3 * 0.1 is a little more than 0.3, yet the edge, the arrival and the grid point make one step.
// Reading `half` for the arrivals between grid points adds none. The loop keeps a memory for each round.
// expect levels.rows.time = [0, 0.1, 0.2, 0.3, 0.4, 0.5] +- 1e-9
// expect jump.measureTotal = 0.2
// expect each.measures[0] = 2.90625

Steering { duration: 0.5; dt: 0.1 }
Stock { id: x; init: 1 }
Flow { id: growth }
Flow { id: jump; rate: 'STEP(1, 0.3)' }
Function { id: half; numParameters: 0; code: 'M[0] = LEVEL("x") / 2' }
Pipe { from: growth.outlet; to: x.inlet }
Wire { from: half.measures[0]; to: growth.parameterRate }
Report { id: levels }
Wire { from: x.measureLevel; to: levels.parameters[0] }
Arrive { id: door; duration: 0.15 }
Set { id: look; attribute: "seen" }
Leave { id: exit }
Pipe { from: door.outlet; to: look.inlet }
Pipe { from: look.outlet; to: exit.inlet }
Wire { from: half.measures[0]; to: look.parameterValue }
Function { id: each; numParameters: 0; code: 'M[0] = 0; for (let i = 1; i <= 2; i++) M[0] += SMOOTH(i, 0.2, 0)' }
