// At 25 one send lets three items into each Pack, and the box is an item of the truck. Traced: the box is available
// without a further event, so the one truck leaves with four.
// expect truck.measureLastLoad = 4
// expect exit.measureNumPassed = 1

Arrive { id: looseDoor; duration: 10 }
Arrive { id: boxedDoor; duration: 10 }
Queue { id: loose }
Queue { id: boxed }
Meter { id: looseGate }
Meter { id: boxedGate }
Provide { id: boxes }
Provide { id: trucks }
Pack { id: box; capacity: 10; sufficiency: 1 }
Queue { id: ramp }
Pack { id: truck; capacity: 10; sufficiency: 1 }
Leave { id: exit }
Arrive { id: clock; duration: 25; beginAtZero: false }
Leave { id: ticks }
Steering { duration: 26 }

Pipe { from: looseDoor.outlet; to: loose.inlet }
Pipe { from: loose.outlet; to: looseGate.inlet }
Pipe { from: looseGate.outlet; to: truck.inlet }
Pipe { from: boxedDoor.outlet; to: boxed.inlet }
Pipe { from: boxed.outlet; to: boxedGate.inlet }
Pipe { from: boxedGate.outlet; to: box.inlet }
Pipe { from: box.outlet; to: ramp.inlet }
Pipe { from: ramp.outlet; to: truck.inlet }
Pipe { from: truck.outlet; to: exit.inlet }
Pipe { from: boxes.outlet; to: box.inPacket }
Pipe { from: trucks.outlet; to: truck.inPacket }
Pipe { from: clock.outlet; to: ticks.inlet }

Wire { from: ticks.measureNumPassed; to: boxedGate.parameterActive }
Wire { from: ticks.measureNumPassed; to: looseGate.parameterActive }
