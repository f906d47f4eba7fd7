// Gear factory
// Conveyors join three stations, machines fail, and one mechanic mends them all.

Note { id: about; text: "Blanks are turned, milled, hardened and packed by the dozen. When a machine fails, the\nbelt before it fills up and then blocks the station further back. The one mechanic mends\none machine at a time. Would a second mechanic make more gears than a faster mill?"; x: 40; y: 40 }

Resource { id: mechanic; label: "Mechanic"; x: 440; y: 540 }
Provide { id: blanks; label: "Blanks"; symbol: "part"; x: 40; y: 170 }
Perform { id: lathe; label: "Lathe"; duration: "UNIF(0.8, 1.2)"; x: 200; y: 170 }
Conveyor { id: belt1; label: "Belt to the mills"; length: 12; speed: 4; x: 370; y: 170 }
Perform { id: mills; label: "Mills"; capacity: 2; duration: "UNIF(1.6, 2.4)"; x: 640; y: 170 }
Conveyor { id: belt2; label: "Belt to the oven"; length: 14; speed: 4; x: 810; y: 170 }
Perform { id: oven; label: "Oven"; capacity: 4; duration: 3.5; x: 40; y: 340 }
Provide { id: cartons; label: "Cartons"; color: "#b45309"; x: 210; y: 420 }
Pack { id: packing; label: "Packing"; capacity: 12; x: 400; y: 340 }
Perform { id: haul; label: "Haul"; duration: 4; x: 620; y: 340 }
Leave { id: store; label: "Store"; symbol: "warehouse"; x: 790; y: 340 }
Downtime { id: latheFails; label: "Lathe fails"; target: "lathe"; uses: ["mechanic"]; uptime: "EXPO(60)"; downtime: "UNIF(4, 10)"; x: 40; y: 540 }
Downtime { id: millFails; label: "A mill fails"; target: "mills"; uses: ["mechanic"]; uptime: "EXPO(45)"; downtime: "UNIF(6, 14)"; x: 240; y: 540 }
Result { id: output; label: "Gears an hour"; value: '12 * HOUR * FIGURE("store.throughput")'; x: 640; y: 540 }
Steering { id: steering; unit: "minute"; start: "Mon 06:00"; duration: 960; replications: 20; seed: 1; x: 810; y: 10 }

Pipe { from: blanks.outlet; to: lathe.inlet }
Pipe { from: lathe.outlet; to: belt1.inlet }
Pipe { from: belt1.outlet; to: mills.inlet }
Pipe { from: mills.outlet; to: belt2.inlet }
Pipe { from: belt2.outlet; to: oven.inlet }
Pipe { from: oven.outlet; to: packing.inlet }
Pipe { from: cartons.outlet; to: packing.inPacket }
Pipe { from: packing.outlet; to: haul.inlet }
Pipe { from: haul.outlet; to: store.inlet }

SceneRoom { x: 0; y: 0; width: 1000; height: 520 }
ScenePlace { of: "blanks"; x: 20; y: 20; width: 110; height: 130 }
ScenePlace { of: "lathe"; x: 160; y: 20; width: 190; height: 130; figureSize: 50 }
ScenePlace { of: "belt1"; path: [375, 100, 745, 100] }
ScenePlace { of: "mills"; x: 770; y: 20; width: 210; height: 210; figureSize: 50 }
ScenePlace { of: "belt2"; path: [940, 255, 940, 420, 705, 420] }
ScenePlace { of: "oven"; x: 420; y: 300; width: 260; height: 200; fillColor: "#fff3e8" }
ScenePlace { of: "packing"; x: 230; y: 370; width: 160; height: 130; figureSize: 56 }
ScenePlace { of: "cartons"; x: 230; y: 220; width: 160; height: 110 }
ScenePlace { of: "haul"; path: [205, 450, 75, 450, 75, 335] }
ScenePlace { of: "store"; x: 20; y: 190; width: 130; height: 120 }
ScenePlace { of: "mechanic"; x: 480; y: 175; width: 160; height: 100 }
SceneTile { of: "output" }
SceneTile { of: "lathe"; figure: "blocked"; label: "Lathe blocked" }
SceneTile { of: "mills"; figure: "down"; label: "Mills down" }
SceneTile { of: "mechanic"; figure: "working"; label: "Mechanic at work" }
