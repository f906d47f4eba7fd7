// Pack and unpack
// Items travel in pairs, and the second of each pair runs out of patience.

Note { id: about; text: "Every two items share a crate, which is emptied at once. The first\nitem goes to the inspection, which takes 150. The second waits inside\nthe Unpack for 100 and is then skipped. Only after that does the empty\ncrate leave through P." }

Arrive { id: items; duration: 200 }
Provide { id: crates; color: "#b45309" }
Pack { id: fill; capacity: 2 }
Unpack { id: empty; renegeDuration: 100 }
Perform { id: inspect; duration: 150 }
Leave { id: inspected }
Leave { id: skipped }
Leave { id: returned }
Report { id: timeInCrate }
Steering { id: steering; duration: 2000; seed: 1; speed: 0.2 }

Pipe { from: items.outlet; to: fill.inlet }
Pipe { from: fill.outlet; to: empty.inlet }
Pipe { from: empty.outlet; to: inspect.inlet }
Pipe { from: inspect.outlet; to: inspected.inlet }
Pipe { from: crates.outlet; to: fill.inPacket }
Pipe { from: empty.outRenege; to: skipped.inlet }
Pipe { from: empty.outPack; to: returned.inlet }

Wire { from: empty.measureWait; to: timeInCrate.parameters[0] }
