// Each entity is refused again and again, as the gate opens only to times below 0.5 or, at last, to any. Were the
// time drawn anew at each offer, its mean would be far below 0.5; were refusals counted as passes, steps would be skipped.
// The tolerance is 5 standard errors.
// expect time.inputs[0].mean = 0.5 +- 0.07
// expect step.inputs[0].mean = 0
// expect exit.measureNumPassed = 400

Arrive { id: clock; duration: 1 }
Leave { id: ticks }
Arrive { id: door; duration: 5; limit: 400 }
Queue { id: line }
Route { id: plan; routes: [[0]]; times: [["UNIF(0, 1)"]] }
Decide { id: gate; numOutlets: 1; selectedOutlet: "clock.numPassed % 5 == 4 || entity.time < 0.5 ? 0 : -1" }
Tally { id: time; value: "entity.time" }
Tally { id: step; value: "entity.step" }
Perform { id: desk; duration: 0.1 }
Leave { id: exit }
Steering { duration: 2010; seed: 1 }

Pipe { from: clock.outlet; to: ticks.inlet }
Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: plan.inlet }
Pipe { from: plan.outlets[0]; to: gate.inlet }
Pipe { from: gate.outlets[0]; to: time.inlet }
Pipe { from: time.outlet; to: step.inlet }
Pipe { from: step.outlet; to: desk.inlet }
Pipe { from: desk.outlet; to: plan.inlet }
Pipe { from: plan.outDone; to: exit.inlet }
