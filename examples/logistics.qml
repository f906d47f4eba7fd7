// Pallets on a truck
// Boxes go on pallets and pallets on a truck, and all come off again.

Note { id: about; text: "For each article, ten boxes are picked and put on a pallet. The truck\nleaves when it has all the pallets, and is unloaded in the reverse\norder of nesting. The Function stops the picking by making the next\ngap endless. Set articles to 1 for a first look." }

Number { id: articles; value: 5 }
Function { id: pickTime; numRequested: 1; code: "M[0] = P[0] < 10 * P[1] ? 10 : Infinity" }
Arrive { id: pick }
Provide { id: pallets; color: "#b45309" }
Provide { id: trucks; color: "#2563eb" }
Pack { id: loadPallet; capacity: 10 }
Pack { id: loadTruck }
Perform { id: drive; duration: 1000 }
Unpack { id: unloadTruck }
Unpack { id: unloadPallet }
Leave { id: shelves }
Leave { id: emptyPallets }
Leave { id: emptyTrucks }
Statistics { id: sojourn }
Steering { id: steering; duration: 2000; seed: 1; speed: 0.1 }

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
