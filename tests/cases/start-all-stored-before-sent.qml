// Initial values are stored first. Traced: the sum is 5 at both triggers, never NaN.
// expect r.rows.v = [5, 5]

Steering { id: run; duration: 1 }
Number { id: a; value: 2 }
NumberInput { id: b; initValue: 3 }
Function { id: f; numParameters: 2; code: "M[0] = P[0] + P[1]" }
Report { id: r }

Wire { from: a.measureValue; to: f.parameters[0] }
Wire { from: b.measureValue; to: f.parameters[1] }
Wire { from: f.measures[0]; to: r.parameters[0] }
