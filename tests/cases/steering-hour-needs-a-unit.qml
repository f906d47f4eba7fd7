// error HOUR unit

Steering { duration: 1 }
Function { id: look; numParameters: 0; code: 'M[0] = 2 * HOUR' }
