// A variable that a Parameter declares in the context is the code's own, and a 0 does not join two statements.
// expect a.t.inputs[0].mean = 5

Submodel { id: S
  Parameter { id: setup; value: "var k = 5" }
  Parameter { id: up; value: 0 }
  Variable { id: k; init: 1 }
  Function { id: f; context: "setup"; code: "M[0] = k"; numParameters: 0 }
  Arrive { id: door; duration: 1 }
  Assign { id: count; code: "entity.k = k\nup ? k++ : k--" }
  Tally { id: t; value: "f" }
  Leave { id: exit }
  Pipe { from: door.outlet; to: count.inlet }
  Pipe { from: count.outlet; to: t.inlet }
  Pipe { from: t.outlet; to: exit.inlet }
}
S { id: a }
Steering { id: steering; duration: 10 }
