// Wires beat constants and the command line beats wires. Traced: 2 replications by wire, duration 25 by option, so 3
// arrivals.
// args --duration 25
// expect out.measureNumPassed = 3
// expect replications = 2

Steering { id: run; duration: 100; replications: 7 }
Arrive { id: a; duration: 10 }
Leave { id: out }
Number { id: d; value: 55 }
Number { id: n; value: 2.7 }

Pipe { from: a.outlet; to: out.inlet }

Wire { from: d.measureValue; to: run.parameterDuration }
Wire { from: n.measureValue; to: run.parameterReplications }
