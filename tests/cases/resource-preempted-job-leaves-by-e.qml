// Traced: at 4 the urgent job takes the doctor. The routine one leaves by E with 6 left, and gives up the nurse too.
// expect left.measureValue = 6
// expect away.measureSojourn = 4
// expect nurses.rows.time = [0, 0, 4]
// expect nurses.rows.v = [0, 1, 0]
// expect doctors.rows.time = [0, 0, 9]

Resource { id: doctor; preemptive: true }
Resource { id: nurse }
Provide { id: a; limit: 1 }
Arrive { id: b; duration: 4; beginAtZero: false; limit: 1 }
Queue { id: line }
Perform { id: routine; uses: ["doctor", "nurse"]; priority: 1; duration: 10 }
Perform { id: urgent; uses: ["doctor"]; duration: 5 }
Get { id: left; attribute: "remainingDuration" }
Leave { id: exit }
Leave { id: away }
Report { id: nurses }
Report { id: doctors }
Steering { duration: 30 }

Pipe { from: a.outlet; to: routine.inlet }
Pipe { from: routine.outlet; to: exit.inlet }
Pipe { from: b.outlet; to: line.inlet }
Pipe { from: line.outlet; to: urgent.inlet }
Pipe { from: urgent.outlet; to: exit.inlet }
Pipe { from: routine.outEvict; to: left.inlet }
Pipe { from: left.outlet; to: away.inlet }
Wire { from: nurse.measureLoad; to: nurses.parameters[0] }
Wire { from: doctor.measureLoad; to: doctors.parameters[0] }
