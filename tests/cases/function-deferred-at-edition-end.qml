// MM passes a deferred Function on its way to an Explorer. Traced: 3 arrivals, doubled, become the next edition's
// output.
// expect @0 e.measures[0] = 1
// expect @1 e.measures[0] = 6

Steering { id: run; duration: 25; editions: 2 }
Arrive { id: a; duration: 10 }
Leave { id: out }
Statistics { id: s; cumulative: true }
Function { id: f; deferredEvaluation: true; code: "M[0] = 2 * P[0]" }
Explorer { id: e; code: "M[0] = 1; while (yield) M[0] = P[0]" }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: out.measureNumPassed; to: s.parameters[0] }
Wire { from: s.measures[1]; to: f.parameters[0] }
Wire { from: f.measures[0]; to: e.parameters[0] }
