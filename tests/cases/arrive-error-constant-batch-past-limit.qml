// error batchSize door 1000000

Arrive { id: door; batchSize: 1000001 }
