// Lists that belong together must have matching lengths, and bounds must leave something between them.
// error sizes values length cut lower

RandomDiscrete { id: sizes; probabilities: [1, 2, 3]; values: [1, 2] }
RandomContinuous { id: cut; values: [1, 2]; lower: 5 }
