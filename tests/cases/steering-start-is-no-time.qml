// error start

Steering { duration: 1; unit: "minute"; start: "morning" }
