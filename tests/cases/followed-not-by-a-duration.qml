// A duration is read for each use, so reading TIME brings no steps. Traced: one evaluation for each arrival.
// expect gaps.rows.v = [10, 20, 40]

Function { id: gap; numParameters: 0; code: "M[0] = TIME + 10" }
Arrive { id: door }
Leave { id: exit }
Report { id: gaps }
Steering { duration: 50 }

Pipe { from: door.outlet; to: exit.inlet }

Wire { from: gap.measures[0]; to: door.parameterDuration }
Wire { from: gap.measures[0]; to: gaps.parameters[0] }
