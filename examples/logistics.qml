// Pallets on a truck
// Boxes go on pallets and pallets on a truck, and all come off again.

Note { id: about; text: "For each article, ten boxes are picked and put on a pallet. The truck\nleaves when it has all the pallets, and is unloaded in the reverse\norder of nesting. The Function stops the picking by making the next\ngap endless. Set articles to 1 for a first look."; x: 540; y: 40 }

Number { id: articles; value: 5; x: 40; y: 40 }
Function { id: pickTime; numRequested: 1; code: "M[0] = P[0] < 10 * P[1] ? 10 : Infinity"; x: 230; y: 40 }
Arrive { id: pick; label: "Boxes"; x: 290; y: 190; symbol: "box" }
Provide { id: pallets; label: "Pallets"; color: "#b45309"; x: 280; y: 300 }
Provide { id: trucks; label: "Trucks"; color: "#2563eb"; x: 510; y: 340 }
Pack { id: loadPallet; label: "Pallet loading"; capacity: 10; x: 490; y: 190 }
Pack { id: loadTruck; label: "Truck loading"; x: 720; y: 190 }
Perform { id: drive; label: "Drive"; duration: 1000; x: 910; y: 190 }
Unpack { id: unloadTruck; label: "Truck unloading"; x: 60; y: 460 }
Unpack { id: unloadPallet; label: "Unpacking"; x: 440; y: 460 }
Leave { id: shelves; label: "Shelves"; x: 690; y: 460 }
Leave { id: emptyPallets; label: "Empty pallets"; x: 690; y: 560 }
Leave { id: emptyTrucks; label: "Empty trucks"; x: 270; y: 540 }
Statistics { id: sojourn; x: 900; y: 480 }
Steering { id: steering; unit: "second"; duration: 2000; seed: 1; speed: 0.1; x: 970; y: 40 }

Pipe { from: pick.outlet; to: loadPallet.inlet }
Pipe { from: loadPallet.outlet; to: loadTruck.inlet }
Pipe { from: loadTruck.outlet; to: drive.inlet }
Pipe { from: drive.outlet; to: unloadTruck.inlet }
Pipe { from: unloadTruck.outlet; to: unloadPallet.inlet }
Pipe { from: unloadPallet.outlet; to: shelves.inlet }
Pipe { from: pallets.outlet; to: loadPallet.inPacket }
Pipe { from: trucks.outlet; to: loadTruck.inPacket }
Pipe { from: unloadTruck.outPack; to: emptyTrucks.inlet }
Pipe { from: unloadPallet.outPack; to: emptyPallets.inlet }

Wire { from: pick.measureNumPassed; to: pickTime.parameters[0] }
Wire { from: articles.measureValue; to: pickTime.parameters[1] }
Wire { from: pickTime.measures[0]; to: pick.parameterDuration }
Wire { from: articles.measureValue; to: loadTruck.parameterCapacity }
Wire { from: shelves.measureSojourn; to: sojourn.parameters[0] }

SceneRoom { label: "Warehouse"; x: 0; y: 0; width: 620; height: 240 }
SceneRoom { label: "Shop"; x: 0; y: 280; width: 620; height: 240 }
ScenePlace { of: "pick"; x: 20; y: 130; width: 140; height: 100; symbol: "shelf" }
ScenePlace { of: "pallets"; x: 200; y: 10; width: 170; height: 90 }
ScenePlace { of: "trucks"; x: 410; y: 10; width: 190; height: 90 }
ScenePlace { of: "loadPallet"; x: 200; y: 130; width: 170; height: 100; figureSize: 50 }
ScenePlace { of: "loadTruck"; x: 410; y: 130; width: 190; height: 100; figureSize: 50 }
ScenePlace { of: "drive"; path: [640, 190, 820, 190, 820, 350, 640, 350]; figureSize: 64 }
ScenePlace { of: "unloadTruck"; x: 410; y: 290; width: 190; height: 100 }
ScenePlace { of: "unloadPallet"; x: 200; y: 290; width: 170; height: 100 }
ScenePlace { of: "shelves"; x: 20; y: 330; width: 140; height: 100; symbol: "shelf" }
ScenePlace { of: "emptyPallets"; x: 200; y: 420; width: 170; height: 90 }
ScenePlace { of: "emptyTrucks"; x: 410; y: 420; width: 190; height: 90 }
SceneTile { of: "pick"; label: "Boxes picked" }
SceneTile { of: "shelves"; label: "Boxes on the shelves" }
SceneTile { of: "sojourn"; label: "From picking to shelf" }
