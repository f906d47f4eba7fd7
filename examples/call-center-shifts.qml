// Call center with shifts
// Calls follow a daily profile, and agents a shift plan.

Note { id: about; text: "The profile has the calls per hour, and the roster the agents on duty, by\nthe time of day. An agent whose shift ends finishes the call. The run is two\ndays from a quiet midnight. Edit the roster and see in the chart where the\nline builds up."; x: 40; y: 40 }

Table { id: profile; label: "Calls per hour"; keys: ["00:00", "07:00", "09:00", "12:00", "14:00", "17:00", "20:00"]; values: [6, 30, 60, 45, 55, 30, 12]; x: 40; y: 360 }
Table { id: roster; label: "Roster"; keys: ["00:00", "07:00", "09:00", "17:00", "20:00"]; values: [2, 4, 6, 4, 2]; x: 230; y: 360 }
Resource { id: agents; label: "Agents"; capacity: 'TS("roster")'; x: 410; y: 360 }
Arrive { id: calls; label: "Calls"; rate: 'TS("profile") / HOUR'; x: 40; y: 190 }
Queue { id: line; label: "On hold"; x: 190; y: 190 }
Perform { id: talk; label: "Talk"; uses: ["agents"]; duration: "EXPO(5)"; x: 390; y: 190 }
Leave { id: hangUp; label: "Done"; x: 560; y: 190 }
Chart { id: day; label: "On duty and on hold"; numParameters: 2; sameScale: true; clearBetweenReplications: true; x: 590; y: 360 }
Steering { id: steering; unit: "minute"; duration: 2880; replications: 20; seed: 1; x: 720; y: 40 }

Pipe { from: calls.outlet; to: line.inlet }
Pipe { from: line.outlet; to: talk.inlet }
Pipe { from: talk.outlet; to: hangUp.inlet }

Wire { from: agents.measureAvailable; to: day.parameters[0] }
Wire { from: line.measureLoad; to: day.parameters[1] }
