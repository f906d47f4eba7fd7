// Job shop
// Three types of job take their own routes through five groups of machines.

Note { id: about; text: "Select the Route to see the stations and times of each\ntype of job. The run is the first working year of an\nempty shop, so it has no warm-up. Saws, lathes and mills\nare over 95 % busy, and their lines swing widely. The\noverview has the stay of each type. Where would you put\none more machine?"; x: 40; y: 40 }

Arrive { id: orders; label: "Orders"; duration: "EXPO(0.25)"; beginAtZero: false; symbol: "part"; x: 40; y: 280 }
Assign { id: classify; label: "Job type"; code: "entity.type = DISC(0, 0.3, 1, 0.5, 2, 0.2)"; x: 190; y: 280 }
Route {
    id: plan
    label: "Plan"
    by: "entity.type"
    routes: [[2, 0, 1, 4], [3, 0, 2], [1, 4, 0, 3, 2]]
    times: [
        ["ERLA(2, 0.5)", "ERLA(2, 0.6)", "ERLA(2, 0.85)", "ERLA(2, 0.5)"],
        ["ERLA(2, 1.1)", "ERLA(2, 0.8)", "ERLA(2, 0.75)"],
        ["ERLA(2, 1.2)", "ERLA(2, 0.25)", "ERLA(2, 0.7)", "ERLA(2, 0.9)", "ERLA(2, 1)"]
    ]
    x: 510
    y: 280
}
Queue { id: sawLine; label: "To saw"; x: 790; y: 40 }
Perform { id: saws; label: "Saws"; capacity: 3; duration: "entity.time"; x: 990; y: 40 }
Queue { id: latheLine; label: "To turn"; x: 790; y: 190 }
Perform { id: lathes; label: "Lathes"; capacity: 2; duration: "entity.time"; x: 990; y: 190 }
Queue { id: drillLine; label: "To drill"; x: 790; y: 340 }
Perform { id: drills; label: "Drills"; capacity: 4; duration: "entity.time"; x: 990; y: 340 }
Queue { id: millLine; label: "To mill"; x: 790; y: 490 }
Perform { id: mills; label: "Mills"; capacity: 3; duration: "entity.time"; x: 990; y: 490 }
Queue { id: grinderLine; label: "To grind"; x: 790; y: 640 }
Perform { id: grinders; label: "Grinders"; capacity: 1; duration: "entity.time"; x: 990; y: 640 }
Leave { id: done; label: "Done"; x: 790; y: 780 }
Steering { id: steering; unit: "hour"; duration: 2920; replications: 20; groupBy: "type"; seed: 1; x: 40; y: 440 }

Pipe { from: orders.outlet; to: classify.inlet }
Pipe { from: classify.outlet; to: plan.inlet }
Pipe { from: plan.outlets[0]; to: sawLine.inlet }
Pipe { from: sawLine.outlet; to: saws.inlet }
Pipe { from: saws.outlet; to: plan.inlet }
Pipe { from: plan.outlets[1]; to: latheLine.inlet }
Pipe { from: latheLine.outlet; to: lathes.inlet }
Pipe { from: lathes.outlet; to: plan.inlet }
Pipe { from: plan.outlets[2]; to: drillLine.inlet }
Pipe { from: drillLine.outlet; to: drills.inlet }
Pipe { from: drills.outlet; to: plan.inlet }
Pipe { from: plan.outlets[3]; to: millLine.inlet }
Pipe { from: millLine.outlet; to: mills.inlet }
Pipe { from: mills.outlet; to: plan.inlet }
Pipe { from: plan.outlets[4]; to: grinderLine.inlet }
Pipe { from: grinderLine.outlet; to: grinders.inlet }
Pipe { from: grinders.outlet; to: plan.inlet }
Pipe { from: plan.outDone; to: done.inlet }
