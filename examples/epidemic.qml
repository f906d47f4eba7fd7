// An epidemic and a hospital
// The infections of a town fill the queue for its beds.

Note { id: about; text: "Each sick person meets one other every two days, and is well after five.\nOne infection in a hundred needs a bed for 10 days: the quota of the Meter\nlets in as many patients as there have been such cases. At the peak\nthere are more than the 25 beds can take."; x: 40; y: 40 }

Stock { id: healthy; init: 9990; lower: 0; upper: 10000; x: 40; y: 170 }
Flow { id: infection; rate: '0.5 * LEVEL("sick") * LEVEL("healthy") / 10000'; x: 240; y: 170 }
Stock { id: sick; init: 10; lower: 0; upper: 10000; x: 500; y: 170 }
Flow { id: recovery; rate: 'LEVEL("sick") / 5'; x: 700; y: 170 }
Stock { id: immune; lower: 0; upper: 10000; x: 930; y: 170 }
Function { id: severe; code: "M[0] = P[0] / 100"; x: 40; y: 350 }
Provide { id: town; x: 40; y: 470; symbol: "person" }
Meter { id: admission; x: 220; y: 470 }
Queue { id: corridor; x: 390; y: 470 }
Perform { id: beds; capacity: 25; duration: 10; x: 600; y: 470 }
Leave { id: home; x: 790; y: 470 }
Chart { id: wave; numParameters: 3; sameScale: true; x: 1140; y: 170 }
Chart { id: hospital; numParameters: 2; sameScale: true; x: 960; y: 450 }
Statistics { id: waits; x: 600; y: 640 }
Steering { id: steering; duration: 120; dt: 0.5; integration: "rk4"; seed: 1; x: 40; y: 640 }

Pipe { from: healthy.outlet; to: infection.inlet }
Pipe { from: infection.outlet; to: sick.inlet }
Pipe { from: sick.outlet; to: recovery.inlet }
Pipe { from: recovery.outlet; to: immune.inlet }
Pipe { from: town.outlet; to: admission.inlet }
Pipe { from: admission.outlet; to: corridor.inlet }
Pipe { from: corridor.outlet; to: beds.inlet }
Pipe { from: beds.outlet; to: home.inlet }

Wire { from: infection.measureTotal; to: severe.parameters[0] }
Wire { from: severe.measures[0]; to: admission.parameterCapacity }
Wire { from: healthy.measureLevel; to: wave.parameters[0] }
Wire { from: sick.measureLevel; to: wave.parameters[1] }
Wire { from: immune.measureLevel; to: wave.parameters[2] }
Wire { from: corridor.measureLoad; to: hospital.parameters[0] }
Wire { from: beds.measureLoad; to: hospital.parameters[1] }
Wire { from: corridor.measureWait; to: waits.parameters[0] }
