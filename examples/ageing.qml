// A population by age
// One Stock and three Flows stand for six age groups each.
Note { id: about; text: "Millions of people, in groups of 15 years. The pipe with the index Age+1 takes each\ngroup's leavers to the next. With 1.5 children to a woman the old come to outnumber\nthe young. At which number does the total hold?"; x: 40; y: 40 }
Dimension { id: Age; elements: ["0-14", "15-29", "30-44", "45-59", "60-74", "75+"]; x: 620; y: 30 }
Stock { id: people; label: "People"; dimensions: ["Age"]; init: [18, 16, 14, 11, 7, 3]; x: 300; y: 170 }
Flow { id: births; rate: 'children / 2 * (LEVEL("people[15-29]") + LEVEL("people[30-44]")) / 30'; x: 40; y: 170 }
Flow { id: ageing; dimensions: ["Age"]; rate: 'ELEMENT("Age") == "75+" ? 0 : people / 15'; x: 300; y: 370 }
Flow { id: deaths; dimensions: ["Age"]; rate: 'people * [0.0004, 0.0006, 0.0012, 0.005, 0.02, 0.1][INDEX("Age") - 1]'; x: 570; y: 370 }
NumberInput { id: children; label: "Children to a woman"; initValue: 1.5; lower: 1; upper: 3; x: 40; y: 330 }
Function { id: total; label: "Millions in all"; numParameters: 0; code: 'M[0] = SUM(LEVEL("people[*]"))'; x: 40; y: 450 }
Chart { id: groups; label: "By age"; sameScale: true; clearBetweenReplications: true; x: 600; y: 130; width: 400; height: 220 }
Steering { id: steering; duration: 100; dt: 0.25; speed: 0.002; x: 840; y: 390 }

Pipe { from: births.outlet; to: people.inlet; index: "0-14" }
Pipe { from: people.outlet; to: ageing.inlet }
Pipe { from: ageing.outlet; to: people.inlet; index: "Age+1" }
Pipe { from: people.outlet; to: deaths.inlet }

Wire { from: people.measureLevel; to: groups.parameters[0] }

SceneTile { of: "total" }
SceneTile { of: "groups" }
SceneTile { of: "children" }
