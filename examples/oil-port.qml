// Oil port
// Tankers need a berth and a tug, and storms keep the tug in.

Note { id: about; text: "Tankers of three sizes hold a berth from the tow in to the end of the tow out. The\nonly tug takes incoming ships first. Storms take the fair weather down, and the\ncapacity of the tug follows it, so no tow starts in a storm. The overview has the\nstay of each size: about 23, 29 and 41 hours. Is a second tug worth more than a\nfourth berth?"; x: 40; y: 40 }

Resource { id: berths; label: "Berths"; capacity: 3; color: "#64748b"; x: 820; y: 190 }
Resource { id: tug; label: "Tug"; capacity: "fairWeather.available"; color: "#7c4dde"; x: 240; y: 520 }
Resource { id: fairWeather; label: "Fair weather"; color: "#e8a00a"; x: 420; y: 520 }
Downtime { id: storms; label: "Storms"; target: "fairWeather"; uptime: "EXPO(48)"; downtime: "UNIF(2, 6)"; x: 620; y: 520 }
Arrive { id: tankers; label: "Tankers"; duration: "UNIF(4, 18)"; x: 40; y: 190 }
Assign { id: classify; label: "Size"; code: "entity.size = DISC(0, 0.25, 1, 0.55, 2, 0.2); entity.kind = ['small', 'medium', 'large'][entity.size]"; x: 200; y: 190 }
Queue { id: anchorage; label: "At anchor"; x: 440; y: 190 }
Seize { id: takeBerth; label: "Take a berth"; resources: ["berths"]; x: 640; y: 190 }
Queue { id: inbound; label: "For the tug"; x: 40; y: 350 }
Perform { id: towIn; label: "Tow in"; uses: ["tug"]; duration: 1; x: 240; y: 350 }
Perform { id: fill; label: "Quay"; capacity: Infinity; duration: "UNIF([16, 21, 32][entity.size], [20, 27, 40][entity.size])"; x: 410; y: 350 }
Queue { id: outbound; label: "For the tug"; x: 580; y: 350 }
Perform { id: towOut; label: "Tow out"; uses: ["tug"]; priority: 1; duration: 1; x: 780; y: 350 }
Leave { id: sea; label: "Sea"; x: 950; y: 350 }
Steering { id: steering; unit: "hour"; duration: 8640; warmup: 200; replications: 50; groupBy: "kind"; seed: 1; x: 890; y: 40 }

Pipe { from: tankers.outlet; to: classify.inlet }
Pipe { from: classify.outlet; to: anchorage.inlet }
Pipe { from: anchorage.outlet; to: takeBerth.inlet }
Pipe { from: takeBerth.outlet; to: inbound.inlet }
Pipe { from: inbound.outlet; to: towIn.inlet }
Pipe { from: towIn.outlet; to: fill.inlet }
Pipe { from: fill.outlet; to: outbound.inlet }
Pipe { from: outbound.outlet; to: towOut.inlet }
Pipe { from: towOut.outlet; to: sea.inlet }

SceneRoom { label: "Harbour"; x: 420; y: 0; width: 600; height: 520; fillColor: "#eaf4fc" }
ScenePlace { of: "tankers"; x: 0; y: 40; width: 120; height: 130 }
ScenePlace { of: "anchorage"; x: 150; y: 10; width: 240; height: 190; figureSize: 56; fillColor: "#eaf4fc" }
ScenePlace { of: "inbound"; x: 440; y: 50; width: 170; height: 110; figureSize: 56 }
ScenePlace { of: "towIn"; path: [640, 115, 900, 115, 900, 160]; figureSize: 56; fillColor: "#cfe6f8" }
ScenePlace { of: "fill"; x: 790; y: 190; width: 210; height: 310; figureSize: 56; symbol: "pump" }
ScenePlace { of: "outbound"; x: 590; y: 390; width: 170; height: 110; figureSize: 56 }
ScenePlace { of: "towOut"; path: [560, 450, 150, 450]; figureSize: 56; fillColor: "#cfe6f8" }
ScenePlace { of: "sea"; x: 0; y: 370; width: 120; height: 130 }
ScenePlace { of: "tug"; x: 440; y: 230; width: 130; height: 110 }
ScenePlace { of: "berths"; x: 590; y: 230; width: 170; height: 110 }
ScenePlace { of: "fairWeather"; x: 170; y: 250; width: 200; height: 110 }
SceneTile { of: "sea"; figure: "sojourn"; label: "Stay in port" }
SceneTile { of: "anchorage"; figure: "wait"; label: "Wait at anchor" }
SceneTile { of: "berths"; figure: "working"; label: "Berths taken" }
SceneTile { of: "tug"; figure: "working"; label: "Tug at work" }
