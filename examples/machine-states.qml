// Life of a machine
// A state diagram as a model: one entity is the machine, and blocks are its states.

Note { id: about; text: "The machine works for 1000, is serviced for 100, and starts again. It\ncarries its age as an attribute: a Get reads it, a Function adds the\nround and a Set writes it back. Once the age has reached 10000, the\nDecide sends the machine to the scrapyard."; x: 40; y: 40 }

Provide { id: supplier; x: 40; y: 190; symbol: "part" }
Meter { id: justOne; capacity: 1; x: 220; y: 190 }
Set { id: brandNew; attribute: "age"; value: 0; x: 390; y: 190 }
Queue { id: ready; x: 590; y: 190 }
Perform { id: working; duration: 1000; x: 800; y: 190 }
Perform { id: serviced; duration: 100; symbol: "tool"; x: 980; y: 190 }
Get { id: readAge; attribute: "age"; x: 60; y: 390 }
Function { id: older; code: "M[0] = P[0] + 1100"; x: 110; y: 530 }
Set { id: writeAge; attribute: "age"; x: 260; y: 390 }
Get { id: checkAge; attribute: "age"; x: 420; y: 390 }
Function { id: wornOut; code: "M[0] = P[0] >= 10000 ? 1 : 0"; x: 480; y: 530; width: 230; height: 60 }
Decide { id: fate; x: 680; y: 390 }
Leave { id: scrapyard; x: 880; y: 410 }
Report { id: ages; clearBetweenReplications: false; clearBetweenEditions: false; x: 880; y: 530 }
Steering { id: steering; duration: 12000; seed: 1; x: 940; y: 40 }

Pipe { from: supplier.outlet; to: justOne.inlet }
Pipe { from: justOne.outlet; to: brandNew.inlet }
Pipe { from: brandNew.outlet; to: ready.inlet }
Pipe { from: ready.outlet; to: working.inlet }
Pipe { from: working.outlet; to: serviced.inlet }
Pipe { from: serviced.outlet; to: readAge.inlet }
Pipe { from: readAge.outlet; to: writeAge.inlet }
Pipe { from: writeAge.outlet; to: checkAge.inlet }
Pipe { from: checkAge.outlet; to: fate.inlet }
Pipe { from: fate.outlets[0]; to: ready.inlet }
Pipe { from: fate.outlets[1]; to: scrapyard.inlet }

Wire { from: readAge.measureValue; to: older.parameters[0] }
Wire { from: older.measures[0]; to: writeAge.parameterValue }
Wire { from: checkAge.measureValue; to: wornOut.parameters[0] }
Wire { from: wornOut.measures[0]; to: fate.parameterSelectedOutlet }
Wire { from: checkAge.measureValue; to: ages.parameters[0] }
