// Traced: the one nurse takes the arrivals of 0 and 10 through a and b for 2 and 3 each. Both instances count in a Variable
// of their own, on the fast path and through boa, and in the one that they are given. A computed name means the
// instance's block, and a Parameter may be called like a function of the library.
// expect exit.measureSojourn = 5
// expect a.seen.measureValue = 2
// expect b.seen.measureValue = 102
// expect b.twice.measureValue = 4
// expect total.measureValue = 4
// expect b.echo.measureValue = 102

Submodel { id: Step
  Parameter { id: staff }
  Parameter { id: counter }
  Parameter { id: max; value: 2 }
  Variable { id: seen }
  Variable { id: twice }
  Assign { id: count; code: "seen++; counter += 1" }
  Assign { id: slowly; code: "/x/.test('x'); twice += 2" }
  Tally { id: echo; value: "VAR(['se', 'en'].join(''))" }
  Queue { id: line }
  Perform { id: work; uses: ["staff"]; duration: "max(max, 1)" }
  Pipe { from: count.outlet; to: slowly.inlet }
  Pipe { from: slowly.outlet; to: line.inlet }
  Pipe { from: line.outlet; to: work.inlet }
  Pipe { from: work.outlet; to: echo.inlet }
  Port { id: inlet; socket: count.inlet }
  Port { id: outlet; socket: echo.outlet }
}
Resource { id: nurse }
Variable { id: total }
Arrive { id: door; duration: 10; limit: 2 }
Assign { id: bonus; code: "if (entity.number == 1) b.seen += 100" }
Step { id: a; staff: "nurse"; counter: "total" }
Step { id: b; staff: "nurse"; counter: "total"; max: 3 }
Leave { id: exit }
Steering { duration: 50 }

Pipe { from: door.outlet; to: bonus.inlet }
Pipe { from: bonus.outlet; to: a.inlet }
Pipe { from: a.outlet; to: b.inlet }
Pipe { from: b.outlet; to: exit.inlet }
