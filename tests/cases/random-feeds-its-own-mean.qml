// A block that is drawing answers a read with its last variate, so the loop ends. Traced: each gap is one longer.
// expect gaps.rows.v = [1, 2, 3, 4]

Arrive { id: door }
Leave { id: exit }
Function { id: next; numParameters: 0; numRequested: 1; code: "M[0] = (P[0] || 0) + 1" }
RandomNormal { id: gap; stddev: 0 }
Report { id: gaps }
Steering { duration: 10 }

Pipe { from: door.outlet; to: exit.inlet }

Wire { from: gap.measureRandomVariate; to: door.parameterDuration }
Wire { from: gap.measureRandomVariate; to: gaps.parameters[0] }
Wire { from: gap.measureRandomVariate; to: next.parameters[0] }
Wire { from: next.measures[0]; to: gap.parameterMean }
