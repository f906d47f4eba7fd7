// error capasity Unused

Submodel { id: Unused
  Parameter { id: room }
  Queue { id: line; capasity: "room" }
}
