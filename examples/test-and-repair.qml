// Test and repair shop
// Parts follow their own test plans, carried by whoever is free.

Note { id: about; text: "A part is diagnosed, takes one of four sequences of tests, and is repaired. Between\nstations anybody who is free carries it, testers first and repairers last, but their\nown station's work goes before carrying. About 73 % of the parts are done within the\n480 minutes agreed. Try a Resource of porters for Carry instead."; x: 40; y: 40 }

Resource { id: diagnosticians; label: "Diagnosticians"; capacity: 2; symbol: "worker"; x: 570; y: 160 }
Resource { id: tester1; label: "Tester 1"; symbol: "computer"; x: 1050; y: 340 }
Resource { id: tester2; label: "Tester 2"; symbol: "computer"; x: 1050; y: 500 }
Resource { id: tester3; label: "Tester 3"; symbol: "computer"; x: 1050; y: 660 }
Resource { id: repairers; label: "Repairers"; capacity: 3; x: 440; y: 820 }
Arrive { id: parts; label: "Parts"; duration: "EXPO(20)"; beginAtZero: false; x: 40; y: 160 }
Queue { id: diagnosisLine; label: "To diagnose"; x: 190; y: 160 }
Perform { id: diagnose; label: "Diagnose"; uses: ["diagnosticians"]; duration: "EXPO(30)"; x: 390; y: 160 }
Queue { id: pickUp; label: "To carry"; x: 70; y: 380 }
Perform {
    id: carry
    label: "Carry"
    uses: ["tester1", "tester2", "tester3", "diagnosticians", "repairers"]
    any: true
    priority: 1
    duration: "UNIF(2, 4)"
    x: 270
    y: 380
}
Route {
    id: plan
    label: "Plan"
    by: "DISC(0, 0.25, 1, 0.125, 2, 0.375, 3, 0.25)"
    routes: [[1, 2, 1, 0, 3], [2, 0, 3], [0, 2, 0, 3], [1, 2, 3]]
    times: [
        ["LOGN(20, 4.1)", "LOGN(12, 4.2)", "LOGN(18, 4.3)", "LOGN(16, 4)", "TRIA(30, 60, 80)"],
        ["LOGN(12, 4)", "LOGN(15, 4)", "TRIA(45, 55, 70)"],
        ["LOGN(18, 4.2)", "LOGN(14, 4.4)", "LOGN(12, 4.3)", "TRIA(30, 40, 60)"],
        ["LOGN(24, 4)", "LOGN(30, 4)", "TRIA(35, 65, 75)"]
    ]
    x: 440
    y: 380
}
Queue { id: testLine1; label: "To test 1"; x: 650; y: 340 }
Perform { id: test1; label: "Test 1"; uses: ["tester1"]; duration: "entity.time"; x: 850; y: 340 }
Queue { id: testLine2; label: "To test 2"; x: 650; y: 500 }
Perform { id: test2; label: "Test 2"; uses: ["tester2"]; duration: "entity.time"; x: 850; y: 500 }
Queue { id: testLine3; label: "To test 3"; x: 650; y: 660 }
Perform { id: test3; label: "Test 3"; uses: ["tester3"]; duration: "entity.time"; x: 850; y: 660 }
Queue { id: repairLine; label: "To repair"; x: 650; y: 820 }
Perform { id: repair; label: "Repair"; uses: ["repairers"]; duration: "entity.time"; x: 850; y: 820 }
Tally { id: inTime; label: "In time?"; value: "AGE() <= 480"; x: 1020; y: 820 }
Leave { id: done; label: "Done"; x: 1230; y: 820 }
Steering { id: steering; unit: "minute"; duration: 60000; warmup: 10000; replications: 10; seed: 1; x: 1020; y: 40 }

Pipe { from: parts.outlet; to: diagnosisLine.inlet }
Pipe { from: diagnosisLine.outlet; to: diagnose.inlet }
Pipe { from: diagnose.outlet; to: pickUp.inlet }
Pipe { from: pickUp.outlet; to: carry.inlet }
Pipe { from: carry.outlet; to: plan.inlet }
Pipe { from: plan.outlets[0]; to: testLine1.inlet }
Pipe { from: testLine1.outlet; to: test1.inlet }
Pipe { from: test1.outlet; to: pickUp.inlet }
Pipe { from: plan.outlets[1]; to: testLine2.inlet }
Pipe { from: testLine2.outlet; to: test2.inlet }
Pipe { from: test2.outlet; to: pickUp.inlet }
Pipe { from: plan.outlets[2]; to: testLine3.inlet }
Pipe { from: testLine3.outlet; to: test3.inlet }
Pipe { from: test3.outlet; to: pickUp.inlet }
Pipe { from: plan.outlets[3]; to: repairLine.inlet }
Pipe { from: repairLine.outlet; to: repair.inlet }
Pipe { from: repair.outlet; to: inTime.inlet }
Pipe { from: inTime.outlet; to: done.inlet }
