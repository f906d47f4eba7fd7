// Ten instances nested nine deep are refused before any is made.
// error limit 100000 blocks instances

Submodel { id: L0
  Queue {}
}
Submodel { id: L1
  L0 {} L0 {} L0 {} L0 {} L0 {} L0 {} L0 {} L0 {} L0 {} L0 {}
}
Submodel { id: L2
  L1 {} L1 {} L1 {} L1 {} L1 {} L1 {} L1 {} L1 {} L1 {} L1 {}
}
Submodel { id: L3
  L2 {} L2 {} L2 {} L2 {} L2 {} L2 {} L2 {} L2 {} L2 {} L2 {}
}
Submodel { id: L4
  L3 {} L3 {} L3 {} L3 {} L3 {} L3 {} L3 {} L3 {} L3 {} L3 {}
}
Submodel { id: L5
  L4 {} L4 {} L4 {} L4 {} L4 {} L4 {} L4 {} L4 {} L4 {} L4 {}
}
Submodel { id: L6
  L5 {} L5 {} L5 {} L5 {} L5 {} L5 {} L5 {} L5 {} L5 {} L5 {}
}
Submodel { id: L7
  L6 {} L6 {} L6 {} L6 {} L6 {} L6 {} L6 {} L6 {} L6 {} L6 {}
}
Submodel { id: L8
  L7 {} L7 {} L7 {} L7 {} L7 {} L7 {} L7 {} L7 {} L7 {} L7 {}
}
Submodel { id: L9
  L8 {} L8 {} L8 {} L8 {} L8 {} L8 {} L8 {} L8 {} L8 {} L8 {}
}
L9 {}
