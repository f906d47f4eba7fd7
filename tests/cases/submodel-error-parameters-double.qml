// Each Parameter names the next twice, which would make a text of 2^40 words.
// error limit MB

Submodel { id: S
  Parameter { id: p0; value: "p1 + p1" }
  Parameter { id: p1; value: "p2 + p2" }
  Parameter { id: p2; value: "p3 + p3" }
  Parameter { id: p3; value: "p4 + p4" }
  Parameter { id: p4; value: "p5 + p5" }
  Parameter { id: p5; value: "p6 + p6" }
  Parameter { id: p6; value: "p7 + p7" }
  Parameter { id: p7; value: "p8 + p8" }
  Parameter { id: p8; value: "p9 + p9" }
  Parameter { id: p9; value: "p10 + p10" }
  Parameter { id: p10; value: "p11 + p11" }
  Parameter { id: p11; value: "p12 + p12" }
  Parameter { id: p12; value: "p13 + p13" }
  Parameter { id: p13; value: "p14 + p14" }
  Parameter { id: p14; value: "p15 + p15" }
  Parameter { id: p15; value: "p16 + p16" }
  Parameter { id: p16; value: "p17 + p17" }
  Parameter { id: p17; value: "p18 + p18" }
  Parameter { id: p18; value: "p19 + p19" }
  Parameter { id: p19; value: "p20 + p20" }
  Parameter { id: p20; value: "p21 + p21" }
  Parameter { id: p21; value: "p22 + p22" }
  Parameter { id: p22; value: "p23 + p23" }
  Parameter { id: p23; value: "p24 + p24" }
  Parameter { id: p24; value: "p25 + p25" }
  Parameter { id: p25; value: "p26 + p26" }
  Parameter { id: p26; value: "p27 + p27" }
  Parameter { id: p27; value: "p28 + p28" }
  Parameter { id: p28; value: "p29 + p29" }
  Parameter { id: p29; value: "p30 + p30" }
  Parameter { id: p30; value: "p31 + p31" }
  Parameter { id: p31; value: "p32 + p32" }
  Parameter { id: p32; value: "p33 + p33" }
  Parameter { id: p33; value: "p34 + p34" }
  Parameter { id: p34; value: "p35 + p35" }
  Parameter { id: p35; value: "p36 + p36" }
  Parameter { id: p36; value: "p37 + p37" }
  Parameter { id: p37; value: "p38 + p38" }
  Parameter { id: p38; value: "p39 + p39" }
  Parameter { id: p39; value: "p40 + p40" }
  Parameter { id: p40; value: 1 }
  Perform { duration: "p0" }
}
S { id: s }
