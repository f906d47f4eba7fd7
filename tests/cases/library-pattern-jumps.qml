// Each pattern wakes its Function at its jumps and corners and at no other time. The model has no
// Stock, so it takes no steps: 2e12 of them would never finish. Values: the definitions in
// docs/functions.md.
// expect report0.rows.time = [0, 10.25, 12.25]
// expect report0.rows.v = [0, 1, 0]
// expect report1.rows.time = [0, 3, 3.5]
// expect report1.rows.v = [0, 1, 0]
// expect report2.rows.time = [0, 10, 12]
// expect report2.rows.v = [0, 4, 0]
// expect report3.rows.time = [0, 2, 3, 7, 8, 12, 12.5]
// expect report3.rows.v = [0, 1, 0, 1, 0, 1, 0]
// expect report4.rows.time = [0, 2, 9]
// expect report4.rows.v = [0, 1, 0]
// expect report5.rows.time = [0, 2, 3]
// expect report5.rows.v = [0, 1, 0]
// expect report6.rows.time = [0]
// expect report6.rows.v = [0]
// expect report7.rows.time = [0, 10, 20]
// expect report7.rows.v = [0, 0, 50]

Steering { id: steering0; duration: 1e12; dt: 0.5 }
Function { id: f0; numParameters: 0; code: 'M[0]=PULSE(10.25,2)' }
Report { id: report0 }
Wire { from: f0.measures[0]; to: report0.parameters[0] }
Function { id: f1; numParameters: 0; code: 'M[0]=PULSE(3)' }
Report { id: report1 }
Wire { from: f1.measures[0]; to: report1.parameters[0] }
Function { id: f2; numParameters: 0; code: 'M[0]=PULSE(4,10,2)' }
Report { id: report2 }
Wire { from: f2.measures[0]; to: report2.parameters[0] }
Function { id: f3; numParameters: 0; code: 'M[0]=PULSETRAIN(2,1,5,12.5)' }
Report { id: report3 }
Wire { from: f3.measures[0]; to: report3.parameters[0] }
Function { id: f4; numParameters: 0; code: 'M[0]=PULSE_TRAIN(2,3,1,9)' }
Report { id: report4 }
Wire { from: f4.measures[0]; to: report4.parameters[0] }
Function { id: f5; numParameters: 0; code: 'M[0]=PULSETRAIN(2,1,0,20)' }
Report { id: report5 }
Wire { from: f5.measures[0]; to: report5.parameters[0] }
Function { id: f6; numParameters: 0; code: 'M[0]=PULSETRAIN(5,1,2,5)' }
Report { id: report6 }
Wire { from: f6.measures[0]; to: report6.parameters[0] }
Function { id: f7; numParameters: 0; code: 'M[0]=RAMP(5,10,20)' }
Report { id: report7 }
Wire { from: f7.measures[0]; to: report7.parameters[0] }
