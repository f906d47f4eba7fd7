// Bank branch
// Cash machines, one line for all tellers, and an adviser whom a few also see.

Note { id: about; text: "Four in ten customers only need a cash machine. The others join one line for the tellers,\nand give up after 12 to 20 minutes. One in eight of those served goes on to the adviser.\nHow many tellers does it take for nobody to give up?"; x: 40; y: 40 }

NumberInput { id: open; label: "Tellers"; initValue: 3; lower: 1; upper: 4; x: 40; y: 510 }
Arrive { id: street; label: "Street"; duration: "EXPO(1.1)"; x: 40; y: 170 }
Decide { id: errand; label: "Cash only?"; chances: [0.4, 0.6]; x: 200; y: 170 }
Queue { id: forCash; label: "For cash"; x: 420; y: 170 }
Perform { id: machines; label: "Cash machines"; capacity: 2; duration: "UNIF(2, 6)"; symbol: "atm"; x: 620; y: 170 }
Queue { id: line; label: "Line"; renegeDuration: "UNIF(12, 20)"; x: 40; y: 340 }
Perform { id: tellers; label: "Tellers"; capacity: "open"; duration: "LOGN(5.5, 3)"; x: 240; y: 340 }
Decide { id: advice; label: "Advice?"; chances: [0.125, 0.875]; x: 410; y: 340 }
Queue { id: lounge; label: "Lounge"; symbol: "chair"; x: 620; y: 340 }
Perform { id: adviser; label: "Adviser"; duration: "TRIA(5, 10, 20)"; x: 820; y: 340 }
Leave { id: served; label: "Served"; x: 1020; y: 170 }
Leave { id: gaveUp; label: "Gave up"; x: 260; y: 510 }
Chart { id: length; label: "Length of the line"; x: 440; y: 500 }
Steering { id: steering; unit: "minute"; start: "Mon 09:00"; duration: 420; replications: 50; seed: 1; x: 810; y: 10 }

Pipe { from: street.outlet; to: errand.inlet }
Pipe { from: errand.outlets[0]; to: forCash.inlet }
Pipe { from: errand.outlets[1]; to: line.inlet }
Pipe { from: forCash.outlet; to: machines.inlet }
Pipe { from: machines.outlet; to: served.inlet }
Pipe { from: line.outlet; to: tellers.inlet }
Pipe { from: line.outRenege; to: gaveUp.inlet }
Pipe { from: tellers.outlet; to: advice.inlet }
Pipe { from: advice.outlets[0]; to: lounge.inlet }
Pipe { from: advice.outlets[1]; to: served.inlet }
Pipe { from: lounge.outlet; to: adviser.inlet }
Pipe { from: adviser.outlet; to: served.inlet }
Wire { from: line.measureLoad; to: length.parameters[0] }

SceneRoom { x: 140; y: 0; width: 740; height: 520 }
ScenePlace { of: "street"; x: 0; y: 170; width: 110; height: 120 }
ScenePlace { of: "gaveUp"; x: 0; y: 370; width: 110; height: 120 }
ScenePlace { of: "forCash"; x: 190; y: 20; width: 180; height: 120 }
ScenePlace { of: "machines"; x: 400; y: 20; width: 300; height: 120 }
ScenePlace { of: "line"; x: 190; y: 170; width: 220; height: 330; fillColor: "#eef4ff" }
ScenePlace { of: "tellers"; x: 440; y: 170; width: 190; height: 330; fillColor: "#effaf3" }
ScenePlace { of: "lounge"; x: 670; y: 390; width: 190; height: 110 }
ScenePlace { of: "adviser"; x: 670; y: 240; width: 190; height: 120 }
ScenePlace { of: "served"; x: 910; y: 90; width: 110; height: 140 }
SceneTile { of: "line"; figure: "wait"; label: "Wait for a teller" }
SceneTile { of: "line"; figure: "gaveUp"; label: "Give up" }
SceneTile { of: "length" }
SceneTile { of: "open" }
