// error desk amounts 0.5

Resource { id: power }
Provide { id: jobs; limit: 1 }
Perform { id: desk; uses: ["power"]; amounts: ["1 / 2"] }
Leave { id: exit }

Pipe { from: jobs.outlet; to: desk.inlet }
Pipe { from: desk.outlet; to: exit.inlet }
