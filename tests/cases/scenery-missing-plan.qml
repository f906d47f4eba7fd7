// A floor plan that is missing does not keep the model from running.
Arrive { id: door; duration: 10 }
Leave { id: exit }
Steering { id: steering; duration: 99 }
Pipe { from: door.outlet; to: exit.inlet }
ScenePlan { id: plan; file: "no-such-plan.png" }
// warning the floor plan is left out
// expect exit.measureNumPassed = 10
