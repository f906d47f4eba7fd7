// Pack and unpack
// Items travel in pairs, and the second of each pair runs out of patience.

Note { id: about; text: "Every two items share a crate, which is emptied at once. The first\nitem goes to the inspection, which takes 150. The second waits inside\nthe Unpack for 100 and is then skipped. Only after that does the empty\ncrate leave through P."; x: 40; y: 40 }

Arrive { id: items; duration: 200; x: 50; y: 200 }
Provide { id: crates; color: "#b45309"; symbol: "pallet"; x: 40; y: 320 }
Pack { id: fill; capacity: 2; x: 230; y: 200 }
Unpack { id: empty; renegeDuration: 100; x: 420; y: 200 }
Perform { id: inspect; duration: 150; x: 690; y: 200 }
Leave { id: inspected; x: 890; y: 200 }
Leave { id: skipped; x: 690; y: 330 }
Leave { id: returned; x: 690; y: 440 }
Report { id: timeInCrate; clearBetweenReplications: false; clearBetweenEditions: false; x: 360; y: 430 }
Steering { id: steering; duration: 2000; seed: 1; speed: 0.2; x: 850; y: 40 }

Pipe { from: items.outlet; to: fill.inlet }
Pipe { from: fill.outlet; to: empty.inlet }
Pipe { from: empty.outlet; to: inspect.inlet }
Pipe { from: inspect.outlet; to: inspected.inlet }
Pipe { from: crates.outlet; to: fill.inPacket }
Pipe { from: empty.outRenege; to: skipped.inlet }
Pipe { from: empty.outPack; to: returned.inlet }

Wire { from: empty.measureWait; to: timeInCrate.parameters[0] }
