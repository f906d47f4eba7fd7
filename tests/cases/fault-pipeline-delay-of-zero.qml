// DELAYP with a time of 0 gives its input, not its starting value. Closed form: 2 * 10.
// expect seen.measures[0] = 20

Flow { id: pump; rate: 2 }
Stock { id: tank }
Function { id: seen; numParameters: 0; code: 'M[0] = DELAYP(LEVEL("tank"), 0, -1)' }
Steering { duration: 10 }

Pipe { from: pump.outlet; to: tank.inlet }
