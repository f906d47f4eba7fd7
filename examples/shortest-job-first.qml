// Shortest job first
// Jobs carry their own duration, and the line is sorted by it.

Note { id: about; text: "Each job is given its work on arrival. The line sorts by that\nattribute, and the Get hands it to the machine. The mean wait falls\nfrom 163 in order of arrival to 92, at the cost of the long jobs."; x: 40; y: 40 }

RandomExponential { id: gap; mean: 100; x: 40; y: 260 }
RandomExponential { id: work; mean: 70; x: 200; y: 150 }
Arrive { id: jobs; x: 200; y: 260; symbol: "part" }
Set { id: noteWork; attribute: "work"; x: 360; y: 260 }
Queue { id: line; criterion: "work"; x: 510; y: 260 }
Get { id: readWork; attribute: "work"; x: 720; y: 260 }
Perform { id: machine; x: 880; y: 260 }
Leave { id: done; x: 1050; y: 260 }
Statistics { id: wait; x: 720; y: 410 }
Steering { id: steering; duration: 500000; warmup: "auto"; replications: 10; seed: 1; x: 1000; y: 40 }

Pipe { from: jobs.outlet; to: noteWork.inlet }
Pipe { from: noteWork.outlet; to: line.inlet }
Pipe { from: line.outlet; to: readWork.inlet }
Pipe { from: readWork.outlet; to: machine.inlet }
Pipe { from: machine.outlet; to: done.inlet }

Wire { from: gap.measureRandomVariate; to: jobs.parameterDuration }
Wire { from: work.measureRandomVariate; to: noteWork.parameterValue }
Wire { from: readWork.measureValue; to: machine.parameterDuration }
Wire { from: line.measureWait; to: wait.parameters[0] }
