// Walk-in clinic
// Urgent patients see a doctor first, and some need an X-ray on the way.

Note { id: about; text: "Everybody checks in, and three in ten are X-rayed. One in five is urgent and goes to the\nfront of the waiting room. The X-ray unit fails now and then. Two doctors only just\nkeep up: move the slider beside the scene to call in a third."; x: 40; y: 40 }

NumberInput { id: onDuty; label: "Doctors on duty"; initValue: 2; lower: 1; upper: 4; x: 40; y: 540 }
Resource { id: doctors; label: "Doctors"; capacity: "onDuty"; x: 270; y: 540 }
Resource { id: nurses; label: "Nurses"; capacity: 2; x: 440; y: 540 }
Arrive { id: door; label: "Entrance"; duration: "EXPO(7)"; x: 40; y: 160 }
Assign { id: triage; label: "Urgent?"; code: 'entity.kind = RAND() < 0.8 ? "routine" : "urgent"; entity.rank = entity.kind == "urgent" ? 0 : 1'; x: 200; y: 160 }
Queue { id: checkIn; label: "Check-in"; x: 440; y: 160 }
Perform { id: reception; label: "Reception"; uses: ["nurses"]; capacity: 1; duration: "TRIA(2, 4, 8)"; x: 640; y: 160 }
Decide { id: needsXray; label: "X-ray?"; chances: [0.3, 0.7]; x: 810; y: 160 }
Queue { id: forXray; label: "For X-ray"; x: 40; y: 350 }
Perform { id: xray; label: "X-ray"; uses: ["nurses"]; capacity: 1; duration: "UNIF(10, 20)"; x: 240; y: 350 }
Queue { id: waiting; label: "Waiting room"; criterion: "rank"; symbol: "chair"; x: 420; y: 350 }
Perform { id: consult; label: "Consulting"; uses: ["doctors"]; duration: "LOGN(14, 6)"; x: 640; y: 350 }
Leave { id: home; label: "Home"; x: 810; y: 350 }
Downtime { id: xrayFails; label: "X-ray fails"; target: "xray"; uptime: "EXPO(240)"; downtime: "UNIF(15, 30)"; x: 610; y: 540 }
Chart { id: crowd; label: "Waiting room"; x: 800; y: 520 }
Steering { id: steering; unit: "minute"; start: "Mon 08:00"; duration: 600; replications: 50; groupBy: "kind"; seed: 4; x: 810; y: 10 }

Pipe { from: door.outlet; to: triage.inlet }
Pipe { from: triage.outlet; to: checkIn.inlet }
Pipe { from: checkIn.outlet; to: reception.inlet }
Pipe { from: reception.outlet; to: needsXray.inlet }
Pipe { from: needsXray.outlets[0]; to: forXray.inlet }
Pipe { from: needsXray.outlets[1]; to: waiting.inlet }
Pipe { from: forXray.outlet; to: xray.inlet }
Pipe { from: xray.outlet; to: waiting.inlet }
Pipe { from: waiting.outlet; to: consult.inlet }
Pipe { from: consult.outlet; to: home.inlet }
Wire { from: waiting.measureLoad; to: crowd.parameters[0] }

SceneRoom { x: 140; y: 0; width: 880; height: 520 }
ScenePlace { of: "door"; x: -10; y: 40; width: 125; height: 120 }
ScenePlace { of: "checkIn"; x: 160; y: 20; width: 190; height: 160 }
ScenePlace { of: "reception"; x: 380; y: 20; width: 210; height: 160; figureSize: 52 }
ScenePlace { of: "forXray"; x: 620; y: 20; width: 150; height: 160 }
ScenePlace { of: "xray"; x: 800; y: 20; width: 200; height: 160; figureSize: 50 }
ScenePlace { of: "waiting"; x: 660; y: 260; width: 340; height: 240; fillColor: "#eef4ff" }
ScenePlace { of: "consult"; x: 330; y: 260; width: 300; height: 240; figureSize: 54; fillColor: "#effaf3" }
ScenePlace { of: "nurses"; x: 160; y: 195; width: 140; height: 100 }
ScenePlace { of: "doctors"; x: 160; y: 390; width: 140; height: 110 }
SceneWalk { from: "reception"; to: "waiting"; via: [605, 120, 605, 220, 820, 220] }
ScenePlace { of: "home"; x: -10; y: 270; width: 125; height: 120; symbol: "house" }
SceneTile { of: "waiting"; figure: "wait"; label: "Wait for a doctor" }
SceneTile { label: "In the clinic" }
SceneTile { of: "crowd" }
SceneTile { of: "onDuty" }
