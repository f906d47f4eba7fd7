// Oil port
// Tankers need a berth and a tug, and storms keep the tug in.

Note { id: about; text: "Tankers of three sizes hold a berth from the tow in to the end of the tow out. The\nonly tug takes incoming ships first. Storms take the fair weather down, and the\ncapacity of the tug follows it, so no tow starts in a storm. The overview has the\nstay of each size: about 23, 29 and 41 hours. Is a second tug worth more than a\nfourth berth?"; x: 40; y: 40 }

Resource { id: berths; label: "Berths"; capacity: 3; x: 820; y: 190 }
Resource { id: tug; label: "Tug"; capacity: "fairWeather.available"; x: 240; y: 520 }
Resource { id: fairWeather; label: "Fair weather"; x: 420; y: 520 }
Downtime { id: storms; label: "Storms"; target: "fairWeather"; uptime: "EXPO(48)"; downtime: "UNIF(2, 6)"; x: 620; y: 520 }
Arrive { id: tankers; label: "Tankers"; duration: "UNIF(4, 18)"; x: 40; y: 190 }
Assign { id: classify; label: "Size"; code: "entity.size = DISC(0, 0.25, 1, 0.55, 2, 0.2)"; x: 200; y: 190 }
Queue { id: anchorage; label: "At anchor"; x: 440; y: 190 }
Seize { id: takeBerth; label: "Take a berth"; resources: ["berths"]; x: 640; y: 190 }
Queue { id: inbound; label: "For the tug"; x: 40; y: 350 }
Perform { id: towIn; label: "Tow in"; uses: ["tug"]; duration: 1; x: 240; y: 350 }
Perform { id: fill; label: "Fill"; capacity: Infinity; duration: "UNIF([16, 21, 32][entity.size], [20, 27, 40][entity.size])"; x: 410; y: 350 }
Queue { id: outbound; label: "For the tug"; x: 580; y: 350 }
Perform { id: towOut; label: "Tow out"; uses: ["tug"]; priority: 1; duration: 1; x: 780; y: 350 }
Leave { id: sea; label: "Sea"; x: 950; y: 350 }
Steering { id: steering; unit: "hour"; duration: 8640; warmup: 200; replications: 50; groupBy: "size"; seed: 1; x: 890; y: 40 }

Pipe { from: tankers.outlet; to: classify.inlet }
Pipe { from: classify.outlet; to: anchorage.inlet }
Pipe { from: anchorage.outlet; to: takeBerth.inlet }
Pipe { from: takeBerth.outlet; to: inbound.inlet }
Pipe { from: inbound.outlet; to: towIn.inlet }
Pipe { from: towIn.outlet; to: fill.inlet }
Pipe { from: fill.outlet; to: outbound.inlet }
Pipe { from: outbound.outlet; to: towOut.inlet }
Pipe { from: towOut.outlet; to: sea.inlet }
