// error desk amounts limit

Resource { id: power; capacity: Infinity }
Provide { id: jobs; limit: 1 }
Perform { id: desk; uses: ["power"]; amounts: ["1e300"] }
Leave { id: exit }

Pipe { from: jobs.outlet; to: desk.inlet }
Pipe { from: desk.outlet; to: exit.inlet }
