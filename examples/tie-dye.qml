// Tie-dye shop
// An order splits into shirts and paperwork, which join again for packing.

Note { id: about; text: "An order is for 3 or 5 shirts. Two dyers make them one by one, while the packer does\nthe paperwork. When all of that is done, the same packer boxes the order. It takes\nabout 79 minutes. Watch the Join to see which branch an order waits for, then add a\ndyer."; x: 40; y: 40 }

Resource { id: packer; label: "Packer"; symbol: "worker"; x: 720; y: 500 }
Arrive { id: orders; label: "Orders"; duration: "EXPO(60)"; beginAtZero: false; symbol: "shirt"; x: 40; y: 190 }
Split { id: shirts; label: "Shirts"; copies: "DISC(3, 0.75, 5, 0.25)"; x: 190; y: 190 }
Queue { id: shirtLine; label: "To dye"; x: 370; y: 330 }
Perform { id: dye; label: "Dye"; capacity: 2; duration: "UNIF(15, 25)"; x: 570; y: 330 }
Queue { id: paperLine; label: "In tray"; x: 370; y: 190 }
Perform { id: paperwork; label: "Paperwork"; uses: ["packer"]; duration: "UNIF(8, 10)"; x: 570; y: 190 }
Join { id: gather; label: "Whole order"; x: 770; y: 190 }
Queue { id: packLine; label: "To box"; x: 190; y: 500 }
Perform { id: box; label: "Box"; uses: ["packer"]; duration: "TRIA(5, 10, 15)"; x: 390; y: 500 }
Leave { id: shipped; label: "Shipped"; x: 560; y: 500 }
Steering { id: steering; unit: "minute"; duration: 100000; warmup: 1000; replications: 30; seed: 1; x: 760; y: 40 }

Pipe { from: orders.outlet; to: shirts.inlet }
Pipe { from: shirts.outlet; to: paperLine.inlet }
Pipe { from: paperLine.outlet; to: paperwork.inlet }
Pipe { from: paperwork.outlet; to: gather.inlet }
Pipe { from: gather.outlet; to: packLine.inlet }
Pipe { from: packLine.outlet; to: box.inlet }
Pipe { from: box.outlet; to: shipped.inlet }
Pipe { from: shirts.outCopies; to: shirtLine.inlet }
Pipe { from: shirtLine.outlet; to: dye.inlet }
Pipe { from: dye.outlet; to: gather.inlet }
