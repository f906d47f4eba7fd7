// Scenery and pictures change no result.
Arrive { id: door; duration: 10; symbol: "truck" }
Queue { id: line; symbol: "chair" }
Perform { id: desk; duration: 5 }
Leave { id: exit }
Steering { id: steering; duration: 99 }
Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: desk.inlet }
Pipe { from: desk.outlet; to: exit.inlet }
ScenePlace { id: road; of: "desk"; path: [0, 200, 300, 200] }
SceneWalk { id: corridor; from: "door"; to: "line"; via: [50, 50] }
SceneRoom { id: hall; label: "Hall"; x: 0; y: 0; width: 400; height: 300 }
SceneCaption { id: sign; text: "Way out"; x: 0; y: 320 }
SceneTile { id: waits; of: "line"; figure: "wait" }
// expect exit.measureNumPassed = 10
