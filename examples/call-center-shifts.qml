// Call center with shifts
// Calls follow a daily profile, and agents a shift plan.

Note { id: about; text: "Time is in minutes. Possible calls come once a minute; the profile says\nhow many of the 60 in an hour are real. TS reads a Table by the time of\nday, and changes the number of agents exactly when a shift does.\nEdit the roster and see where the line builds up."; x: 40; y: 40 }

Table { id: profile; keys: [0, 420, 540, 720, 840, 1020, 1200]; values: [6, 30, 60, 45, 55, 30, 12]; interpolation: "step"; period: 1440; x: 40; y: 170 }
Table { id: roster; keys: [0, 420, 540, 1020, 1200]; values: [2, 4, 6, 4, 2]; interpolation: "step"; period: 1440; x: 540; y: 40 }
Function { id: isSkipped; numParameters: 0; code: 'M[0] = 60 * RAND() >= TS("profile")'; x: 220; y: 190 }
Function { id: onDuty; numParameters: 0; code: 'M[0] = TS("roster")'; x: 540; y: 180 }
RandomExponential { id: gap; mean: 1; x: 40; y: 320 }
RandomExponential { id: talk; mean: 5; x: 560; y: 600 }
Arrive { id: chances; x: 220; y: 320 }
Decide { id: thinning; x: 400; y: 320 }
Leave { id: noCall; x: 560; y: 470 }
Queue { id: line; x: 570; y: 320 }
Perform { id: agents; x: 820; y: 320 }
Leave { id: hangUp; x: 1010; y: 320 }
Chart { id: day; numParameters: 2; sameScale: true; clearBetweenReplications: true; x: 820; y: 80 }
Statistics { id: wait; x: 850; y: 470 }
Statistics { id: staff; numParameters: 2; timeAverage: true; x: 850; y: 580 }
Steering { id: steering; duration: 2880; replications: 20; seed: 1; x: 40; y: 470 }

Pipe { from: chances.outlet; to: thinning.inlet }
Pipe { from: thinning.outlets[1]; to: noCall.inlet }
Pipe { from: thinning.outlets[0]; to: line.inlet }
Pipe { from: line.outlet; to: agents.inlet }
Pipe { from: agents.outlet; to: hangUp.inlet }

Wire { from: gap.measureRandomVariate; to: chances.parameterDuration }
Wire { from: isSkipped.measures[0]; to: thinning.parameterSelectedOutlet }
Wire { from: onDuty.measures[0]; to: agents.parameterCapacity }
Wire { from: talk.measureRandomVariate; to: agents.parameterDuration }
Wire { from: onDuty.measures[0]; to: day.parameters[0] }
Wire { from: line.measureLoad; to: day.parameters[1] }
Wire { from: line.measureWait; to: wait.parameters[0] }
Wire { from: onDuty.measures[0]; to: staff.parameters[0] }
Wire { from: agents.measureLoad; to: staff.parameters[1] }
