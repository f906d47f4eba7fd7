// The copy made at step 0 goes on with step 1, as the original does.
// expect second.measureNumPassed = 2
// expect exit.measureNumPassed = 2

Arrive { id: door; limit: 1 }
Route { id: plan }
Split { id: fork }
Meter { id: second }
Perform { id: desk; duration: 1 }
Leave { id: exit }
Steering { duration: 10 }

Pipe { from: door.outlet; to: plan.inlet }
Pipe { from: plan.outlets[0]; to: fork.inlet }
Pipe { from: fork.outlet; to: plan.inlet }
Pipe { from: fork.outCopies; to: plan.inlet }
Pipe { from: plan.outlets[1]; to: second.inlet }
Pipe { from: second.outlet; to: desk.inlet }
Pipe { from: desk.outlet; to: plan.inlet }
Pipe { from: plan.outDone; to: exit.inlet }
