// One unit in each interval, and a curve that rises by 0.002 and from age 100.5 by 0.001. Closed form: the release rate
// at 300 is the curve's value at age 300.
// expect release.measureRate = 0.4005

Table { id: yield; keys: [0, 100.5, 1000100.5]; values: [0, 0.201, 1000.201] }
Flow { id: planting; rate: 1; curve: "yield" }
Flow { id: release; rate: 'CONV("planting")' }
Steering { duration: 300 }
