// First steps
// The smallest model: something arrives, and leaves again.

Note { id: about; text: "An entity appears at the door every 100 time units and goes straight\nto the exit. Step through the run and watch the event list. Then\nchange the number, or put a Perform between door and exit." }

Number { id: gap; value: 100 }
Arrive { id: door }
Leave { id: exit }
Steering { id: steering; duration: 1000; seed: 1 }

Pipe { from: door.outlet; to: exit.inlet }

Wire { from: gap.measureValue; to: door.parameterDuration }
