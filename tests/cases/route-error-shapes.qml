// error short steps few routes past narrow outlet vast limit

Route { id: short; routes: [[0, 1], [1]]; times: [[1], [1]] }
Route { id: few; routes: [[0], [1]]; times: [[1]] }
Route { id: past; routes: [[0]]; by: 1 }
Route { id: narrow; routes: [[0, 2]]; numOutlets: 2 }
Route { id: vast; routes: [[1e15]] }
