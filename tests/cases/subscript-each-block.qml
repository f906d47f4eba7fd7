// A Dimension of two elements gives two Stocks, which a Flow of the same shape fills at 1 and 2.
// expect tank.measureLevel = [3, 6]
Dimension { id: Side; size: 2 }
Stock { id: tank; dimensions: ["Side"] }
Flow { id: fill; dimensions: ["Side"]; rate: 'INDEX("Side")' }
Steering { duration: 3 }
Pipe { from: fill.outlet; to: tank.inlet }
