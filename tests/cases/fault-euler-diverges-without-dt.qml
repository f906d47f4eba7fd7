// A cup cools with a time constant of 0.4, and dt is not written. Each step of 1 multiplies the gap to the room by
// -1.5, so the run stops, naming the Stock and a dt that would do.
// error teacup dt

Stock { id: teacup; init: 90 }
Flow { id: cooling; rate: '(LEVEL("teacup") - 20) / 0.4' }
Steering { duration: 30 }

Pipe { from: teacup.outlet; to: cooling.inlet }
