// RK4 integrates a cubic exactly, and off-grid patterns too. Traced: 64, 3.5 squared, and 3 times 0.4.
// expect a.measureLevel = 64
// expect b.measureLevel = 12.25
// expect c.measureLevel = 1.2

Steering { id: run; duration: 4; integration: "rk4" }
Stock { id: a }
Stock { id: b }
Stock { id: c }
Flow { id: f; rate: "TIME ** 3" }
Flow { id: g; rate: "RAMP(2, 0.5)" }
Flow { id: h; rate: "PULSE(3, 1.3, 0.4)" }

Pipe { from: f.outlet; to: a.inlet }
Pipe { from: g.outlet; to: b.inlet }
Pipe { from: h.outlet; to: c.inlet }
