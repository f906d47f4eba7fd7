// A Scenario changes nothing until it is asked for, and one that names no block is warned of.
// expect total.inputs[0].mean = 6
// warning the Scenario typo changes prize did you mean price
Number { id: price; value: 2 }
Result { id: total; value: "3 * price" }
Scenario { id: dearer; changes: "price.value = 5" }
Scenario { id: typo; changes: "prize.value = 5" }
Steering { duration: 1 }
