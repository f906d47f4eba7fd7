// error g21 limit Groups

Number { id: g0 }
Group { id: g1; members: ["g0"] }
Group { id: g2; members: ["g1"] }
Group { id: g3; members: ["g2"] }
Group { id: g4; members: ["g3"] }
Group { id: g5; members: ["g4"] }
Group { id: g6; members: ["g5"] }
Group { id: g7; members: ["g6"] }
Group { id: g8; members: ["g7"] }
Group { id: g9; members: ["g8"] }
Group { id: g10; members: ["g9"] }
Group { id: g11; members: ["g10"] }
Group { id: g12; members: ["g11"] }
Group { id: g13; members: ["g12"] }
Group { id: g14; members: ["g13"] }
Group { id: g15; members: ["g14"] }
Group { id: g16; members: ["g15"] }
Group { id: g17; members: ["g16"] }
Group { id: g18; members: ["g17"] }
Group { id: g19; members: ["g18"] }
Group { id: g20; members: ["g19"] }
Group { id: g21; members: ["g20"] }
