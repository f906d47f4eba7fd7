// error limit 20 instances within

Submodel { id: L0
  Queue {}
}
Submodel { id: L1
  L0 {}
}
Submodel { id: L2
  L1 {}
}
Submodel { id: L3
  L2 {}
}
Submodel { id: L4
  L3 {}
}
Submodel { id: L5
  L4 {}
}
Submodel { id: L6
  L5 {}
}
Submodel { id: L7
  L6 {}
}
Submodel { id: L8
  L7 {}
}
Submodel { id: L9
  L8 {}
}
Submodel { id: L10
  L9 {}
}
Submodel { id: L11
  L10 {}
}
Submodel { id: L12
  L11 {}
}
Submodel { id: L13
  L12 {}
}
Submodel { id: L14
  L13 {}
}
Submodel { id: L15
  L14 {}
}
Submodel { id: L16
  L15 {}
}
Submodel { id: L17
  L16 {}
}
Submodel { id: L18
  L17 {}
}
Submodel { id: L19
  L18 {}
}
Submodel { id: L20
  L19 {}
}
L20 {}
