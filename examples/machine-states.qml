// Life of a machine
// A state diagram as a model: one entity is the machine, and blocks are its states.

Note { id: about; text: "The machine works for 1000, is serviced for 100, and starts again. It\ncarries its age as an attribute: a Get reads it, a Function adds the\nround and a Set writes it back. Once the age has reached 10000, the\nDecide sends the machine to the scrapyard." }

Provide { id: supplier }
Meter { id: justOne; capacity: 1 }
Set { id: brandNew; attribute: "age"; value: 0 }
Queue { id: ready }
Perform { id: working; duration: 1000 }
Perform { id: serviced; duration: 100 }
Get { id: readAge; attribute: "age" }
Function { id: older; code: "M[0] = P[0] + 1100" }
Set { id: writeAge; attribute: "age" }
Get { id: checkAge; attribute: "age" }
Function { id: wornOut; code: "M[0] = P[0] >= 10000 ? 1 : 0" }
Decide { id: fate }
Leave { id: scrapyard }
Report { id: ages }
Steering { id: steering; duration: 12000; seed: 1 }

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
