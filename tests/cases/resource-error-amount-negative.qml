// error take amounts -3

Resource { id: power }
Provide { id: jobs; limit: 1 }
Seize { id: take; resources: ["power"]; amounts: ["0 - 3"] }
Leave { id: exit }

Pipe { from: jobs.outlet; to: take.inlet }
Pipe { from: take.outlet; to: exit.inlet }
