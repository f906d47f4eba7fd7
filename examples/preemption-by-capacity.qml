// Preemption with two Performs
// The same clinic, with routine care getting the doctors that emergencies leave free.

Note { id: about; text: "Each kind of patient has its own Perform, and so could have its own\ntimes and routes. Routine care has 2 doctors less those busy with\nemergencies, and haltExcess pauses a treatment when that number drops.\nEmergencies stay 106.7, routine patients 289.5."; x: 40; y: 40 }

RandomExponential { id: emergencyGap; mean: 200; x: 40; y: 160 }
RandomExponential { id: routineGap; mean: 100; x: 60; y: 450 }
RandomExponential { id: emergencyTime; mean: 100; x: 490; y: 50 }
RandomExponential { id: routineTime; mean: 100; x: 440; y: 580 }
Arrive { id: emergencies; color: "#dc2626"; x: 220; y: 160 }
Arrive { id: routine; x: 250; y: 450 }
Queue { id: emergencyLine; x: 400; y: 160 }
Queue { id: routineLine; x: 400; y: 450 }
Perform { id: emergencyCare; capacity: 2; symbol: "doctor"; x: 690; y: 160 }
Perform { id: routineCare; haltExcess: true; symbol: "doctor"; x: 690; y: 450 }
Function { id: freeDoctors; code: "M[0] = 2 - P[0]"; x: 690; y: 310 }
Leave { id: emergencyExit; x: 920; y: 160 }
Leave { id: routineExit; x: 920; y: 450 }
Statistics { id: sojourn; numParameters: 2; x: 920; y: 290 }
Steering { id: steering; duration: 400000; warmup: "auto"; replications: 10; seed: 1; x: 40; y: 290 }

Pipe { from: emergencies.outlet; to: emergencyLine.inlet }
Pipe { from: emergencyLine.outlet; to: emergencyCare.inlet }
Pipe { from: emergencyCare.outlet; to: emergencyExit.inlet }
Pipe { from: routine.outlet; to: routineLine.inlet }
Pipe { from: routineLine.outlet; to: routineCare.inlet }
Pipe { from: routineCare.outlet; to: routineExit.inlet }

Wire { from: emergencyGap.measureRandomVariate; to: emergencies.parameterDuration }
Wire { from: routineGap.measureRandomVariate; to: routine.parameterDuration }
Wire { from: emergencyTime.measureRandomVariate; to: emergencyCare.parameterDuration }
Wire { from: routineTime.measureRandomVariate; to: routineCare.parameterDuration }
Wire { from: emergencyCare.measureLoad; to: freeDoctors.parameters[0] }
Wire { from: freeDoctors.measures[0]; to: routineCare.parameterCapacity }
Wire { from: emergencyExit.measureSojourn; to: sojourn.parameters[0] }
Wire { from: routineExit.measureSojourn; to: sojourn.parameters[1] }
