// Help line
// Callers hang up or get a busy tone; how many agents cost least?

Note { id: about; text: "Eight agents take the calls of one day, of which the first half hour is a warm-up. A\ncaller who finds 5 others on hold gets a busy tone, and those on hold may hang up.\nAbout 80 % of all callers are answered within 20 seconds. An agent costs 25 an hour\nand a lost caller 6. Vary the number of agents, and weigh cost against service."; x: 40; y: 40 }

Arrive { id: calls; label: "Calls"; duration: "EXPO(30)"; beginAtZero: false; x: 40; y: 190 }
Queue { id: line; label: "On hold"; capacity: 5; renegeDuration: "EXPO(190)"; x: 210; y: 190 }
Tally { id: quick; label: "Within 20 s?"; value: "AGE() <= 20"; x: 420; y: 190 }
Perform { id: agents; label: "Agents"; capacity: 8; duration: "RAND() < 0.3 ? LOGN(295, 120) : LOGN(140, 75)"; x: 630; y: 190 }
Leave { id: done; label: "Served"; x: 800; y: 190 }
Leave { id: hungUp; label: "Hung up"; x: 420; y: 360 }
Leave { id: busyTone; label: "Busy tone"; x: 210; y: 360 }
Result { id: lostPerHour; label: "Lost per hour"; value: 'HOUR * (FIGURE("hungUp.throughput") + FIGURE("busyTone.throughput"))'; x: 310; y: 470 }
Result {
    id: serviceLevel
    label: "Service level"
    value: 'FIGURE("quick.mean") * FIGURE("done.throughput") / (FIGURE("done.throughput") + lostPerHour / HOUR)'
    x: 40
    y: 470
}
Result { id: cost; label: "Cost per hour"; value: "25 * agents.capacity + 6 * lostPerHour"; x: 580; y: 470 }
Steering { id: steering; unit: "second"; duration: 28800; warmup: 1800; replications: 200; seed: 1; x: 740; y: 40 }

Pipe { from: calls.outlet; to: busyTone.inlet }
Pipe { from: calls.outlet; to: line.inlet }
Pipe { from: line.outlet; to: quick.inlet }
Pipe { from: quick.outlet; to: agents.inlet }
Pipe { from: agents.outlet; to: done.inlet }
Pipe { from: line.outRenege; to: hungUp.inlet }
