// Batch oven
// An oven starts when it has a full load, or a part has waited too long.

Note { id: about; text: "The oven bakes up to 6 parts at once, for 20 minutes. It starts\nwhen 6 are on the rack or one has waited 15 minutes. A load has\n4.3 parts on average, and a part is done after 31.7 minutes.\nVary the timeout of the rack: do fuller loads make for shorter\nstays?"; x: 40; y: 40 }

Arrive { id: parts; label: "Parts"; duration: "EXPO(5)"; beginAtZero: false; x: 40; y: 190 }
Batch { id: rack; label: "Rack"; size: 6; timeout: 15; x: 190; y: 190 }
Tally { id: loadSize; label: "Load size"; value: "entity.innerEntitiesLength"; x: 390; y: 190 }
Perform { id: oven; label: "Oven"; duration: 20; x: 600; y: 190 }
Unpack { id: unload; label: "Unload"; x: 390; y: 350 }
Leave { id: done; label: "Done"; x: 590; y: 350 }
Steering { id: steering; unit: "minute"; duration: 50000; warmup: 1000; replications: 20; seed: 1; x: 560; y: 40 }

Pipe { from: parts.outlet; to: rack.inlet }
Pipe { from: rack.outlet; to: loadSize.inlet }
Pipe { from: loadSize.outlet; to: oven.inlet }
Pipe { from: oven.outlet; to: unload.inlet }
Pipe { from: unload.outlet; to: done.inlet }
