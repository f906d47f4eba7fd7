// Emergency department
// The same doctors serve two steps, and the second step goes first.

Note { id: about; text: "Patients see a doctor, go to the lab, and see a doctor again.\nBoth visits use the same three doctors. The review has the\nlower priority number, so a doctor who comes free takes it\nfirst. Compare the two waits in the overview, then swap the\npriorities."; x: 40; y: 40 }

Resource { id: doctors; label: "Doctors"; capacity: 3; x: 570; y: 380 }
Arrive { id: door; label: "Door"; duration: "EXPO(10)"; x: 40; y: 190 }
Queue { id: waitingRoom; label: "Waiting room"; x: 190; y: 190 }
Perform { id: examine; label: "Examine"; uses: ["doctors"]; priority: 1; duration: "TRIA(10, 15, 26)"; x: 390; y: 190 }
Perform { id: lab; label: "Lab"; capacity: Infinity; duration: 40; x: 560; y: 190 }
Queue { id: backFromLab; label: "Results are in"; x: 40; y: 380 }
Perform { id: review; label: "Review"; uses: ["doctors"]; duration: "TRIA(3, 5, 10)"; x: 240; y: 380 }
Leave { id: home; label: "Home"; x: 410; y: 380 }
Steering { id: steering; unit: "minute"; duration: 20000; warmup: "auto"; replications: 10; seed: 1; x: 540; y: 40 }

Pipe { from: door.outlet; to: waitingRoom.inlet }
Pipe { from: waitingRoom.outlet; to: examine.inlet }
Pipe { from: examine.outlet; to: lab.inlet }
Pipe { from: lab.outlet; to: backFromLab.inlet }
Pipe { from: backFromLab.outlet; to: review.inlet }
Pipe { from: review.outlet; to: home.inlet }
