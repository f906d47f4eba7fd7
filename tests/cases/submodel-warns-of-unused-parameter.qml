// warning servers effect

Submodel { id: S
  Parameter { id: servers; value: 1 }
  Number { id: n }
}
S { id: a; servers: 2 }
Steering { id: steering; duration: 10 }
