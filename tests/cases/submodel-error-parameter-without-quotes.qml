// error capacity "servers"

Submodel { id: S
  Parameter { id: servers; value: 1 }
  Queue { id: line; capacity: servers }
}
S { id: a }
