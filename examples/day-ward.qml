// Day ward
// A patient keeps a bed throughout, while two nurses serve three steps.

Note { id: about; text: "A patient takes one of 8 beds and keeps it until going\nhome. A nurse admits them, the doctor and a nurse treat\nthem together, they rest, and a nurse discharges them. A\nstay takes about 176 minutes, 17 of them in the lobby.\nAsk a waiting patient why. Which helps more: a bed, a\nnurse or a doctor?"; x: 40; y: 40 }

Resource { id: beds; label: "Beds"; capacity: 8; x: 390; y: 70 }
Resource { id: doctor; label: "Doctor"; x: 240; y: 530 }
Resource { id: nurses; label: "Nurses"; capacity: 2; x: 420; y: 530 }
Arrive { id: door; label: "Door"; duration: "EXPO(30)"; beginAtZero: false; x: 40; y: 200 }
Queue { id: lobby; label: "Lobby"; x: 190; y: 200 }
Seize { id: takeBed; label: "Take a bed"; resources: ["beds"]; x: 390; y: 200 }
Queue { id: toAdmit; label: "For a nurse"; x: 560; y: 200 }
Perform { id: admit; label: "Admit"; uses: ["nurses"]; duration: "EXPO(12)"; x: 760; y: 200 }
Queue { id: toTreat; label: "For both"; x: 40; y: 380 }
Perform { id: treat; label: "Treat"; uses: ["doctor", "nurses"]; duration: "EXPO(18)"; x: 240; y: 380 }
Perform { id: rest; label: "Rest"; capacity: Infinity; duration: "UNIF(60, 120)"; x: 410; y: 380 }
Queue { id: toDischarge; label: "For a nurse"; x: 580; y: 380 }
Perform { id: discharge; label: "Discharge"; uses: ["nurses"]; duration: "EXPO(8)"; x: 780; y: 380 }
Leave { id: home; label: "Home"; x: 960; y: 380 }
Steering { id: steering; unit: "minute"; duration: 100000; warmup: 2000; replications: 20; seed: 1; x: 900; y: 40 }

Pipe { from: door.outlet; to: lobby.inlet }
Pipe { from: lobby.outlet; to: takeBed.inlet }
Pipe { from: takeBed.outlet; to: toAdmit.inlet }
Pipe { from: toAdmit.outlet; to: admit.inlet }
Pipe { from: admit.outlet; to: toTreat.inlet }
Pipe { from: toTreat.outlet; to: treat.inlet }
Pipe { from: treat.outlet; to: rest.inlet }
Pipe { from: rest.outlet; to: toDischarge.inlet }
Pipe { from: toDischarge.outlet; to: discharge.inlet }
Pipe { from: discharge.outlet; to: home.inlet }
