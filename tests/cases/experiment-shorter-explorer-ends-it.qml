// Two Explorers, one of which returns after two yields. Traced: two editions.
// expect editions = 2

Steering { id: run; duration: 5; editions: 9 }
Explorer { id: e; code: "yield; yield" }
Explorer { id: f; code: "M[0] = 0; while (yield) M[0]++" }
