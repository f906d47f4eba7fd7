// The code's own a must not be taken for the instance.
// error leads another id

Submodel { id: S
  Number { id: n; value: 2 }
  Function { id: f; code: "let a = 1; M[0] = a + n" }
}
S { id: a }
