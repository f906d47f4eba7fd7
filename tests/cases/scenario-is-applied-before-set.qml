// args --scenario dearer --set count.value=4
// expect total.inputs[0].mean = 20
Number { id: price; value: 2 }
Number { id: count; value: 3 }
Result { id: total; value: "count * price" }
Scenario { id: dearer; changes: "price.value = 5\ncount.value = 10" }
Steering { duration: 1 }
