// A ramp from 0.5 to 2.5. Traced: sends at the start and at both corners only, as nothing schedules steps.
// expect r.rows.time = [0, 0.5, 2.5]
// expect r.rows.v = [0, 0, 4]

Steering { id: run; duration: 5 }
Function { id: f; numParameters: 0; code: "M[0] = RAMP(2, 0.5, 2.5)" }
Report { id: r }

Wire { from: f.measures[0]; to: r.parameters[0] }
