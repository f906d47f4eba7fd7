// First steps
// The smallest model: something arrives, and leaves again.

Note { id: about; text: "An entity appears at the door every 100 time units and goes straight\nto the exit. Step through the run and watch the event list. Then\nchange the number, or put a Perform between door and exit."; x: 40; y: 40 }

Number { id: gap; value: 100; x: 80; y: 210 }
Arrive { id: door; x: 260; y: 210 }
Leave { id: exit; x: 500; y: 210 }
Steering { id: steering; duration: 1000; seed: 1; x: 500; y: 40 }

Pipe { from: door.outlet; to: exit.inlet }

Wire { from: gap.measureValue; to: door.parameterDuration }
