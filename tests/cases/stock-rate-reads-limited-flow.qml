// A rate copies another Flow after limiting. Traced: the tank gives 5 in all, and so does the copy.
// expect t.measureLevel = 5

Steering { id: run; duration: 4 }
Stock { id: s; init: 5; lower: 0 }
Stock { id: t }
Flow { id: copy; rate: 'FLOW("f")' }
Flow { id: f; rate: 2 }

Pipe { from: s.outlet; to: f.inlet }
Pipe { from: copy.outlet; to: t.inlet }
