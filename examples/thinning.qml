// Arrivals that follow the clock
// A busy day and a quiet night, modelled exactly by thinning.

Note { id: about; text: "From 9:00 to 17:00 a visitor comes every 2 minutes, otherwise one an\nhour: 256 a day. Candidates come at the peak rate all day, and each is\nkept with the chance that fits the hour. Changing the mean gap instead\nwould lose some 30 visitors each morning, because the last long gap of\nthe night runs on into the day."; x: 520; y: 40 }

Function { id: chance; numMeasures: 2; code: "let hour = P[0] / 60 % 24\nlet p = hour >= 9 && hour < 17 ? 1 : 1 / 30\nM = [p, p + 1]"; x: 40; y: 200 }
RandomExponential { id: peakGap; mean: 2; x: 40; y: 350 }
RandomUniform { id: lot; x: 330; y: 200 }
Arrive { id: candidates; beginAtZero: false; x: 210; y: 350 }
Decide { id: keep; x: 480; y: 350 }
Leave { id: dropped; x: 660; y: 260 }
Leave { id: visitors; x: 660; y: 380 }
Chart { id: soFar; overlayReplications: true; x: 830; y: 250 }
Statistics { id: perDay; cumulative: true; x: 830; y: 460 }
Steering { id: steering; duration: 1440; replications: 20; seed: 1; x: 40; y: 40 }

Pipe { from: candidates.outlet; to: keep.inlet }
Pipe { from: keep.outlets[0]; to: dropped.inlet }
Pipe { from: keep.outlets[1]; to: visitors.inlet }

Wire { from: steering.measureCurrentVirtualTime; to: chance.parameters[0] }
Wire { from: chance.measures[0]; to: lot.parameterLower }
Wire { from: chance.measures[1]; to: lot.parameterUpper }
Wire { from: peakGap.measureRandomVariate; to: candidates.parameterDuration }
Wire { from: lot.measureRandomVariate; to: keep.parameterSelectedOutlet }
Wire { from: visitors.measureNumPassed; to: soFar.parameters[0] }
Wire { from: visitors.measureNumPassed; to: perDay.parameters[0] }
