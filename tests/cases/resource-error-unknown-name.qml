// error desk nurse nurses

Resource { id: nurses }
Perform { id: desk; uses: ["nurse"] }
