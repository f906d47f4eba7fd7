// error size rack 1000000

Batch { id: rack; size: 1e7 }
