// The first gap is drawn during start-up. It is a variate and no initial value, so all three draws are observed.
// expect seen.measureN = 3
// expect bars.inputs[0].weights = [1]

SummaryStatistics { id: seen }
Arrive { id: door; beginAtZero: false }
Leave { id: exit }
RandomDiscrete { id: gap; probabilities: [1]; values: [10] }
Histogram { id: bars }
Steering { duration: 25 }

Pipe { from: door.outlet; to: exit.inlet }

Wire { from: gap.measureRandomVariate; to: door.parameterDuration }
Wire { from: gap.measureRandomVariate; to: seen.parameterValue }
Wire { from: gap.measureRandomVariate; to: bars.parameters[0] }
