// Packaging machine
// A box, a leaflet and two blisters meet and become one package.

Note { id: about; text: "The Lineup lets four parts go only when all are there, and the Pack\nputs them into a wrapper. Blisters come slowest, one every 150, and\nset the pace; boxes and leaflets pile up. The second blister and the\nwrapper are always in stock."; x: 480; y: 40 }

Arrive { id: boxes; duration: 100; color: "#b45309"; x: 50; y: 40 }
Arrive { id: leaflets; duration: 120; color: "#2563eb"; symbol: "document"; x: 40; y: 180 }
Arrive { id: blisters; duration: 150; color: "#dc2626"; symbol: "sample"; x: 40; y: 320 }
Provide { id: secondBlisters; color: "#dc2626"; symbol: "sample"; x: 220; y: 460 }
Provide { id: wrappers; x: 460; y: 460; symbol: "letter" }
Queue { id: boxStore; x: 220; y: 40 }
Queue { id: leafletStore; x: 220; y: 180 }
Queue { id: blisterStore; x: 220; y: 320 }
Lineup { id: gather; numConnectors: 4; x: 490; y: 230 }
Pack { id: wrap; capacity: 4; x: 730; y: 230 }
Perform { id: seal; duration: 40; x: 900; y: 230 }
Leave { id: shipped; x: 1070; y: 230 }
Statistics { id: output; cumulative: true; x: 960; y: 400 }
Steering { id: steering; duration: 3000; seed: 1; x: 1020; y: 40 }

Pipe { from: boxes.outlet; to: boxStore.inlet }
Pipe { from: boxStore.outlet; to: gather.inlets[0] }
Pipe { from: leaflets.outlet; to: leafletStore.inlet }
Pipe { from: leafletStore.outlet; to: gather.inlets[1] }
Pipe { from: blisters.outlet; to: blisterStore.inlet }
Pipe { from: blisterStore.outlet; to: gather.inlets[2] }
Pipe { from: secondBlisters.outlet; to: gather.inlets[3] }
Pipe { from: gather.outlets[0]; to: wrap.inlet }
Pipe { from: gather.outlets[1]; to: wrap.inlet }
Pipe { from: gather.outlets[2]; to: wrap.inlet }
Pipe { from: gather.outlets[3]; to: wrap.inlet }
Pipe { from: wrappers.outlet; to: wrap.inPacket }
Pipe { from: wrap.outlet; to: seal.inlet }
Pipe { from: seal.outlet; to: shipped.inlet }

Wire { from: shipped.measureNumPassed; to: output.parameters[0] }
