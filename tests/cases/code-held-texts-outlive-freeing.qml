// Each arrival leaves so much garbage that unused texts are freed after every event. Those in use stay: an attribute's
// value and its name, INITIAL's memory, and a measure that M no longer has. By the rules:
// the entities of the times 0 to 5 leave by the time 9.
// expect labels.measureAggregate = ["job 0", "job 1", "job 2", "job 3", "job 4", "job 5"]
// expect first.measures[0] = "job 0"
// expect once.measures[0] = "only 0"

Arrive { id: door; duration: 1 }
Meter { id: clock }
Set { id: label }
Perform { id: way; capacity: Infinity; duration: 3.5 }
Get { id: reader }
Leave { id: exit }
Function { id: litter; code: "M[0] = P[0] + 'x'.repeat(270000)" }
Function { id: maker; numParameters: 0; numMeasures: 2; code: "M = ['job ' + TIME, 'name ' + TIME]" }
Function { id: asker; numParameters: 0; code: "M[0] = 'name ' + (TIME - 3.5)" }
Function { id: first; code: "M[0] = INITIAL('job ' + TIME)" }
Function { id: once; code: "M = P[0] > 0 ? [] : ['only ' + 0]" }
Aggregate { id: labels; init: []; code: "A.push(V)" }
Steering { duration: 9 }

Pipe { from: door.outlet; to: clock.inlet }
Pipe { from: clock.outlet; to: label.inlet }
Pipe { from: label.outlet; to: way.inlet }
Pipe { from: way.outlet; to: reader.inlet }
Pipe { from: reader.outlet; to: exit.inlet }

Wire { from: clock.measureLastTime; to: litter.parameters[0] }
Wire { from: clock.measureLastTime; to: once.parameters[0] }
Wire { from: maker.measures[0]; to: label.parameterValue }
Wire { from: maker.measures[1]; to: label.parameterAttribute }
Wire { from: clock.measureLastTime; to: first.parameters[0] }
Wire { from: asker.measures[0]; to: reader.parameterAttribute }
Wire { from: reader.measureValue; to: labels.parameterValue }
