// Time-shared computer
// Forty users share one processor, which serves their jobs in short turns.

Note { id: about; text: "Each user thinks, sends a job and waits for the answer. A job gets turns of\nat most 0.1 seconds, and each turn wastes 0.015. A run begins with everybody\nthinking and ends with answer 1000; all of it counts. An answer takes about\n12 seconds. Vary the limit of Users: how many can have theirs within 30?"; x: 40; y: 40 }

Provide { id: users; label: "Users"; limit: 40; symbol: "person"; x: 40; y: 190 }
Perform { id: think; label: "Think"; capacity: Infinity; duration: "EXPO(25)"; symbol: "computer"; x: 220; y: 190 }
Assign { id: submit; label: "Send a job"; code: "entity.sent = TIME; entity.left = EXPO(0.8)"; x: 390; y: 190 }
Queue { id: ready; label: "Ready"; x: 220; y: 380 }
Perform { id: cpu; label: "Processor"; duration: "min(entity.left, 0.1) + 0.015"; x: 420; y: 380 }
Assign { id: account; label: "Work left"; code: "entity.left -= 0.1"; x: 600; y: 380 }
Decide { id: unfinished; label: "More?"; conditions: ["entity.left > 0"]; x: 790; y: 380 }
Tally { id: response; label: "Response"; value: "TIME - entity.sent"; x: 600; y: 560 }
Meter { id: answers; label: "Answers"; x: 810; y: 560 }
Result { id: runLength; label: "Length of the run"; value: "TIME"; x: 680; y: 190 }
Steering { id: steering; unit: "second"; until: "answers >= 1000"; replications: 40; seed: 1; x: 740; y: 40 }

Pipe { from: users.outlet; to: think.inlet }
Pipe { from: think.outlet; to: submit.inlet }
Pipe { from: submit.outlet; to: ready.inlet }
Pipe { from: ready.outlet; to: cpu.inlet }
Pipe { from: cpu.outlet; to: account.inlet }
Pipe { from: account.outlet; to: unfinished.inlet }
Pipe { from: unfinished.outlets[0]; to: ready.inlet }
Pipe { from: unfinished.outlets[1]; to: response.inlet }
Pipe { from: response.outlet; to: answers.inlet }
Pipe { from: answers.outlet; to: think.inlet }
