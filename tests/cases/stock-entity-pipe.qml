// Entities cannot enter a Stock; EVENTFLOW is the way to count them in.
// error tank

Arrive { id: arrive0 }
Stock { id: tank }
Pipe { from: arrive0.outlet; to: tank.inlet }
