// Each Runge-Kutta step of 1 multiplies the gap to the room by 5, without ever crossing it.
// error teacup dt

Stock { id: teacup; init: 90 }
Flow { id: cooling; rate: '(LEVEL("teacup") - 20) / 0.25' }
Steering { duration: 10; integration: "rk4" }

Pipe { from: teacup.outlet; to: cooling.inlet }
