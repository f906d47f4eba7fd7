// With dt 0.1 the third step falls at 0.3 and the seventh at 0.7. Closed form: a rate of 10
// for one step moves 1, and TIME <= 0.3 holds for four steps.
// expect third.measureTotal = 1
// expect seventh.measureTotal = 1
// expect firstFour.measureTotal = 4

Flow { id: third; rate: "IF(TIME == 0.3, 10, 0)" }
Flow { id: seventh; rate: "IF(TIME == 0.7, 10, 0)" }
Flow { id: firstFour; rate: "IF(TIME <= 0.3, 10, 0)" }
Steering { duration: 1; dt: 0.1 }
