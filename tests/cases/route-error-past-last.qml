// error plan route 3 #1

Arrive { id: door }
Route { id: plan; routes: [[], []]; by: "1 + 2" }
Leave { id: exit }

Pipe { from: door.outlet; to: plan.inlet }
Pipe { from: plan.outDone; to: exit.inlet }
