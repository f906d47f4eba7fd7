// warning count meet key

Join { id: meet; count: 3 }
