// Shortest job first
// Jobs carry their own duration, and the line is sorted by it.

Note { id: about; text: "Each job is given its work on arrival. The line sorts by that\nattribute, and the Get hands it to the machine. The mean wait falls\nfrom 163 in order of arrival to 92, at the cost of the long jobs." }

RandomExponential { id: gap; mean: 100 }
RandomExponential { id: work; mean: 70 }
Arrive { id: jobs }
Set { id: noteWork; attribute: "work" }
Queue { id: line; criterion: "work" }
Get { id: readWork; attribute: "work" }
Perform { id: machine }
Leave { id: done }
Statistics { id: wait }
Steering { id: steering; duration: 500000; replications: 10; seed: 1 }

Pipe { from: jobs.outlet; to: noteWork.inlet }
Pipe { from: noteWork.outlet; to: line.inlet }
Pipe { from: line.outlet; to: readWork.inlet }
Pipe { from: readWork.outlet; to: machine.inlet }
Pipe { from: machine.outlet; to: done.inlet }

Wire { from: gap.measureRandomVariate; to: jobs.parameterDuration }
Wire { from: work.measureRandomVariate; to: noteWork.parameterValue }
Wire { from: readWork.measureValue; to: machine.parameterDuration }
Wire { from: line.measureWait; to: wait.parameters[0] }
