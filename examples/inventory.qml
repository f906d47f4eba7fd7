// Inventory with delivery delay
// One rise in demand sets the stock swinging.

Note { id: about; text: "Sales rise from 20 to 30 a day on day 10. The buyer orders the smoothed\nsales, plus a quarter of what the shelf lacks of 200, and forgets what is\nalready on its way. Deliveries take 5 days, so the stock overshoots.\nTry a delay of 2 days, and one of 7."; x: 40; y: 40 }

Flow { id: orders; rate: 'max(0, SMOOTH(FLOW("sales"), 8) + (200 - LEVEL("shelf")) / 4)'; x: 40; y: 170 }
Stock { id: onTheWay; init: 100; lower: 0; x: 300; y: 170 }
Flow { id: deliveries; rate: 'DELAYP(FLOW("orders"), 5, 20)'; x: 520; y: 170 }
Stock { id: shelf; init: 200; lower: 0; x: 780; y: 170 }
Flow { id: sales; rate: '20 + STEP(10, 10)'; x: 980; y: 170 }
Chart { id: rates; numParameters: 2; sameScale: true; x: 520; y: 340 }
Chart { id: stock; x: 980; y: 340 }
Function { id: lowest; numParameters: 0; code: 'M[0] = RUNMIN("shelf")'; x: 780; y: 50 }
Statistics { id: onShelf; timeAverage: true; x: 980; y: 550 }
Steering { id: steering; duration: 120; dt: 0.25; seed: 1; x: 40; y: 370 }

Pipe { from: orders.outlet; to: onTheWay.inlet }
Pipe { from: onTheWay.outlet; to: deliveries.inlet }
Pipe { from: deliveries.outlet; to: shelf.inlet }
Pipe { from: shelf.outlet; to: sales.inlet }

Wire { from: orders.measureRate; to: rates.parameters[0] }
Wire { from: deliveries.measureRate; to: rates.parameters[1] }
Wire { from: shelf.measureLevel; to: stock.parameters[0] }
Wire { from: shelf.measureLevel; to: onShelf.parameters[0] }
