// Recording is off from 15 to 35. Traced: levels give 20/15 and 4; the cumulative batches 2 and 0; the histogram
// shares 10, 5, 5 of 20.
// expect r.rows.v = [1.33333333333333, 4]
// expect q.rows.v = [2, 0]
// expect h.inputs[0].weights = [0.5, 0.25, 0, 0.25]

Steering { id: run; duration: 40 }
Arrive { id: a; duration: 10 }
Leave { id: out }
Statistics { id: s; timeAverage: true; numBatches: 2 }
Statistics { id: c; cumulative: true; numBatches: 2 }
Histogram { id: h; timeAverage: true }
Function { id: sw; numParameters: 0; code: "M[0] = 1 + STEP(-1, 15) + STEP(1, 35)" }
Report { id: r }
Report { id: q }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: sw.measures[0]; to: s.parameterActive }
Wire { from: sw.measures[0]; to: c.parameterActive }
Wire { from: sw.measures[0]; to: h.parameterActive }
Wire { from: out.measureNumPassed; to: s.parameters[0] }
Wire { from: out.measureNumPassed; to: c.parameters[0] }
Wire { from: out.measureNumPassed; to: h.parameters[0] }
Wire { from: s.measures[0]; to: r.parameters[0] }
Wire { from: c.measures[0]; to: q.parameters[0] }
