// The cup should never fall below 20, but steps of 1 take it to -15. Its swings shrink, so the run goes on.
// warning cup overshoots dt

Stock { id: cup; init: 90 }
Flow { id: cool; rate: '(LEVEL("cup") - 20) * 1.5' }
Steering { duration: 20 }

Pipe { from: cup.outlet; to: cool.inlet }
