// Batches of 1e-9 in a run of 10000 are refused before the first event.
// error fine batches wider

Statistics { id: fine; batchWidth: 1e-9 }
