// Reorder policy (s, S)
// A monthly review orders a low stock up to a set level.

Note { id: about; text: "Time is in months. Customers take 1 to 4 items, and what is missing is owed to them.\nEach month a stock below s is ordered up to S, for 32 plus 3 an item. Keeping an\nitem costs 1 a month, and owing one 5. The ten years begin with 60 items and have no\nwarm-up. They cost about 125 a month. Vary s and S to do better."; x: 40; y: 40 }

Number { id: reorderPoint; label: "s"; value: 20; x: 40; y: 460 }
Number { id: orderUpTo; label: "S"; value: 40; x: 190; y: 460 }
Variable { id: stock; label: "Stock"; init: 60; x: 640; y: 190 }
Variable { id: spent; label: "Spent"; x: 800; y: 190 }
Arrive { id: customers; label: "Customers"; duration: "EXPO(0.1)"; beginAtZero: false; x: 40; y: 190 }
Assign { id: sell; label: "Sell"; code: "stock -= DISC(1, 1/6, 2, 1/3, 3, 1/3, 4, 1/6)"; x: 210; y: 190 }
Leave { id: served; label: "Served"; x: 450; y: 190 }
Arrive { id: reviews; label: "Reviews"; duration: 1; symbol: "truck"; x: 40; y: 330 }
Decide { id: isLow; label: "Low?"; conditions: ["stock < reorderPoint"]; x: 200; y: 330 }
Assign { id: order; label: "Order"; code: "entity.amount = orderUpTo - stock; spent += 32 + 3 * entity.amount"; x: 390; y: 330 }
Perform { id: deliver; label: "Deliver"; capacity: Infinity; duration: "UNIF(0.5, 1)"; x: 630; y: 330 }
Assign { id: receive; label: "Receive"; code: "stock += entity.amount"; x: 800; y: 330 }
Leave { id: done; label: "Done"; x: 1010; y: 330 }
Leave { id: enough; label: "Enough"; x: 390; y: 460 }
Result { id: ordering; label: "Ordering"; value: "spent / TIME"; x: 40; y: 580 }
Result { id: holding; label: "Holding"; value: "max(0, stock)"; timeAverage: true; x: 310; y: 580 }
Result { id: shortage; label: "Shortage"; value: "5 * max(0, -stock)"; timeAverage: true; x: 580; y: 580 }
Result { id: cost; label: "Cost per month"; value: "ordering + holding + shortage"; x: 850; y: 580 }
Steering { id: steering; duration: 120; replications: 200; seed: 1; x: 950; y: 40 }

Pipe { from: customers.outlet; to: sell.inlet }
Pipe { from: sell.outlet; to: served.inlet }
Pipe { from: reviews.outlet; to: isLow.inlet }
Pipe { from: isLow.outlets[0]; to: order.inlet }
Pipe { from: order.outlet; to: deliver.inlet }
Pipe { from: deliver.outlet; to: receive.inlet }
Pipe { from: receive.outlet; to: done.inlet }
Pipe { from: isLow.outlets[1]; to: enough.inlet }
