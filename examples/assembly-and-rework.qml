// Assembly and rework
// Two kinds of part share a sealer that breaks down, and some need rework.

Note { id: about; text: "A parts come singly and B parts in fours. Each kind is prepared on its own, then\nboth share the sealer, which finishes the part in hand before a repair. 9 % need\nrework, by one worker in the first shift and two in the second. The run is ten days\nof two shifts from empty, so it has no warm-up. Compare the stay of shipped parts,\nabout 45 minutes, with that of salvaged ones."; x: 40; y: 40 }

Table { id: roster; label: "Rework staff"; keys: [0, 480]; values: [1, 2]; interpolation: "step"; period: 960; x: 420; y: 490 }
Arrive { id: partsA; label: "A parts"; duration: "EXPO(5)"; x: 40; y: 190 }
Assign { id: kindA; label: "Seal time"; code: "entity.sealTime = TRIA(1, 3, 4)"; x: 190; y: 190 }
Queue { id: lineA; label: "Line A"; x: 420; y: 190 }
Perform { id: prepareA; label: "Prepare A"; duration: "TRIA(1, 4, 8)"; x: 620; y: 190 }
Arrive { id: partsB; label: "B parts"; duration: "EXPO(30)"; batchSize: 4; x: 40; y: 330 }
Assign { id: kindB; label: "Seal time"; code: "entity.sealTime = WEIB(5.3, 2.5)"; x: 190; y: 330 }
Queue { id: lineB; label: "Line B"; x: 420; y: 330 }
Perform { id: prepareB; label: "Prepare B"; duration: "TRIA(3, 5, 10)"; x: 620; y: 330 }
Queue { id: sealLine; label: "To seal"; x: 830; y: 260 }
Perform { id: seal; label: "Seal"; duration: "entity.sealTime"; x: 1030; y: 260 }
Downtime { id: breakdowns; label: "Failures"; target: "seal"; uptime: "EXPO(120)"; downtime: "EXPO(4)"; rule: "finish"; x: 1030; y: 120 }
Decide { id: inspect; label: "Good?"; chances: [0.91, 0.09]; x: 40; y: 510 }
Queue { id: reworkLine; label: "To rework"; x: 220; y: 620 }
Perform { id: rework; label: "Rework"; capacity: 'TS("roster")'; duration: "EXPO(45)"; x: 420; y: 620 }
Decide { id: reinspect; label: "Good now?"; chances: [0.8, 0.2]; x: 590; y: 620 }
Leave { id: shipped; label: "Shipped"; x: 220; y: 510 }
Leave { id: salvaged; label: "Salvaged"; x: 790; y: 620 }
Leave { id: scrapped; label: "Scrapped"; x: 790; y: 730 }
Steering { id: steering; unit: "minute"; duration: 9600; replications: 40; seed: 1; x: 620; y: 40 }

Pipe { from: partsA.outlet; to: kindA.inlet }
Pipe { from: kindA.outlet; to: lineA.inlet }
Pipe { from: lineA.outlet; to: prepareA.inlet }
Pipe { from: prepareA.outlet; to: sealLine.inlet }
Pipe { from: sealLine.outlet; to: seal.inlet }
Pipe { from: seal.outlet; to: inspect.inlet }
Pipe { from: inspect.outlets[0]; to: shipped.inlet }
Pipe { from: partsB.outlet; to: kindB.inlet }
Pipe { from: kindB.outlet; to: lineB.inlet }
Pipe { from: lineB.outlet; to: prepareB.inlet }
Pipe { from: prepareB.outlet; to: sealLine.inlet }
Pipe { from: inspect.outlets[1]; to: reworkLine.inlet }
Pipe { from: reworkLine.outlet; to: rework.inlet }
Pipe { from: rework.outlet; to: reinspect.inlet }
Pipe { from: reinspect.outlets[0]; to: salvaged.inlet }
Pipe { from: reinspect.outlets[1]; to: scrapped.inlet }
