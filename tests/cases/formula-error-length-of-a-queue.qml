// A queue's value is a number, whose length would be undefined and make the test false for ever.
// error line length

Queue { id: line }
Function { id: isLong; numParameters: 0; code: "M[0] = line.length > 5" }
