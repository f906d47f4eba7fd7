// An override inside a nested instance leaves the others as they are: 1 + 7 in the first pair, and 20 + 20 in the second.
// args --set first.two.desk.duration=7 --set second.time=20
// expect exit.measureSojourn = 48

Submodel { id: Step
  Parameter { id: time }
  Perform { id: desk; duration: "time" }
  Port { id: inlet; socket: desk.inlet }
  Port { id: outlet; socket: desk.outlet }
}
Submodel { id: Pair
  Parameter { id: time; value: 1 }
  Step { id: one; time: "time" }
  Step { id: two; time: "time" }
  Pipe { from: one.outlet; to: two.inlet }
  Port { id: inlet; socket: one.inlet }
  Port { id: outlet; socket: two.outlet }
}
Arrive { id: door; duration: 1000 }
Pair { id: first }
Pair { id: second }
Leave { id: exit }
Steering { duration: 100 }

Pipe { from: door.outlet; to: first.inlet }
Pipe { from: first.outlet; to: second.inlet }
Pipe { from: second.outlet; to: exit.inlet }
