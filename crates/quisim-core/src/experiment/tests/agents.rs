//! Random worlds of agents: searches against brute force, and kept-up triggers against fresh ones.

use super::*;
use crate::agents::Agents;
use crate::math::random::{SmallStream, Stream};

/// A Space of some shape, and two Populations in it whose agents move, breed, link up and die in each round.
fn world(seed: u64, checks: &str) -> (String, bool) {
    let mut stream = SmallStream::from(Stream::own(seed, 0, 0));
    let [is_grid, wraps, has_diagonals, is_directed] = [(); 4].map(|()| stream.below(2) == 0);
    let [width, height, radius] = [12, 9, 4].map(|most| 1 + stream.below(most));
    let update = ["random", "sequential"][stream.below(2)];
    let cells = if is_grid {
        r#"attributes: ["v"]; init: 'self.v = RAND()'; step: 'if (RAND() < 0.2) self.v += 1'"#
    } else {
        ""
    };
    let text = format!(
        r#"Steering {{ duration: 6; seed: {seed} }}
        Space {{ id: land; size: [{width}, {height}]; grid: {is_grid}; wrap: {wraps}; radius: {radius}; diagonals: {has_diagonals}; {cells} }}
        Population {{ id: b; count: 6; space: "land"; attributes: ["v"]; update: "synchronous"; step: 'self.v = RAND(); self.x += NORM(0, 2)' }}
        Population {{ id: a; count: 20; space: "land"; attributes: ["v", "friend", "wrong"]; update: "{update}"; directed: {is_directed}
          network: "random"; init: 'self.v = RAND(); self.friend = AGENT("a", floor(UNIF(0, 22)))'
          step: 'const W = {width}, H = {height}, R = {radius}, wraps = {wraps}, diagonals = {has_diagonals}
            {checks}
            const luck = RAND(), other = AGENT("a", floor(UNIF(0, 30)))
            if (luck < 0.3) JUMP(); else if (luck < 0.6) {{ self.heading = UNIF(0, 360); FORWARD(UNIF(0, 3)) }}
            else if (luck < 0.7) self.state = PICK(["on", "off"]); else if (luck < 0.76) SPAWN("a")
            else if (luck < 0.8 && self.wrong == 0) REMOVE(self); else if (luck < 0.9) self.v = RAND()
            else if (ALIVE(other)) IS_LINKED(other) ? UNLINK(other) : LINK(other)' }}
        State {{ id: off }} State {{ id: on }}
        Pipe {{ from: a.outlet; to: off.inlet }} Pipe {{ from: a.outlet; to: on.inlet }}
        "#
    );
    (text, is_grid)
}

/// Each search is repeated by going through all agents with plain arithmetic.
const BRUTE_FORCE: &str = r#"
    const way = (d, size) => wraps ? d - size * Math.floor(d / size + 0.5) : d
    const all = Array.from({ length: 60 }, (_, i) => AGENT("a", i)).filter(it => ALIVE(it) && it != self)
      .map(it => ({ it, v: it.v, on: it.state == "on", dx: way(it.x - self.x, W), dy: way(it.y - self.y, H) }))
      .map(o => ({ ...o, d: Math.sqrt(o.dx * o.dx + o.dy * o.dy) }))
    const sum = (list, key) => list.reduce((total, o) => total + o[key], 0)
    const same = (x, y) => { if (!(x === y || Math.abs(x - y) < 1e-9)) self.wrong += 1 }
    for (const r of [UNIF(0, 8), 1, floor(UNIF(0, 6)), Infinity]) {
      const near = all.filter(o => o.d <= r), on = near.filter(o => o.on)
      same(NEAR("a", r), near.length); same(NEAR("a", r, "on"), on.length)
      same(NEAR_SUM("a", "dx", r), sum(near, "dx")); same(NEAR_MEAN("a", "v", r, "on"), sum(on, "v") / (on.length || 1))
      same(WITHIN("a", r).join(), near.map(o => o.it).join())
      if (near.length) { same(NEAR_MAX("a", "dy", r), max(near.map(o => o.dy))); same(NEAR_MIN("a", "v", r), min(near.map(o => o.v))) }
    }
    const k = floor(UNIF(0, 7)), ranked = all.filter(o => o.on).sort((p, q) => p.d - q.d || p.it.index - q.it.index)
    same(KNN_SUM("a", "v", k, "on"), sum(ranked.slice(0, k), "v")); same(NEAREST("a", "on"), ranked[0]?.d ?? Infinity)
    const linked = all.filter(o => IS_LINKED(o.it))
    same(LINKED("a"), linked.length); same(LINK_SUM("v", "on"), sum(linked.filter(o => o.on), "v"))
    same(SUM("a", "v"), sum(all, "v") + self.v); same(COUNT("a", "x", self.x), 1 + all.filter(o => o.dx == 0).length)"#;

const ON_A_GRID: &str = r#"
    const steps = o => diagonals ? max(abs(o.dx), abs(o.dy)) : abs(o.dx) + abs(o.dy)
    const around = all.filter(o => o.d > 0 && steps(o) <= R)
    same(NEIGHBOURS("a"), around.length); same(NEIGHBOURS("a", "on"), around.filter(o => o.on).length)
    same(NEIGHBOUR_SUM("a", "v"), sum(around, "v")); same(CELL_COUNT("a"), 1 + all.filter(o => o.d == 0).length)"#;

#[test]
fn each_search_finds_what_brute_force_does() {
    for seed in 1..=24 {
        let checks = if world(seed, "").1 { [BRUTE_FORCE, ON_A_GRID].concat() } else { BRUTE_FORCE.to_owned() };
        let look =
            r#"Function { id: look; numParameters: 0; numMeasures: 2; code: 'M = [SUM("a", "wrong"), COUNT("a")]' }"#;
        let outcome = load(&(world(seed, &checks).0 + look))
            .run(&Options::default())
            .unwrap_or_else(|it| panic!("seed {seed}: {it}"));
        let found = &outcome.editions[0].blocks.iter().find(|block| block.id == "look").unwrap().measures;
        assert!(found[0].1.number() == 0.0 && found[1].1.number() > 5.0, "seed {seed}: {found:?}");
    }
}

const RATES: [&str; 12] = [
    "self.v",
    r#"LINKED("a", "on") / 4"#,
    r#"LINK_MEAN("v") + LINK_SUM("dx") / 9"#,
    r#"NEAR("a", 3 * self.v, "on") / 4"#,
    r#"NEAR_MEAN("b", "v", 2)"#,
    r#"1 / (1 + NEAREST("a", "on"))"#,
    r#"KNN_MEAN("a", "v", 2)"#,
    "ALIVE(self.friend) ? self.friend.v + DISTANCE(self, self.friend) / 9 : 0.5",
    r#"self.v * COUNT("a", "on") / 20 + MEAN("b", "v")"#,
    r#"self.v * (STEP(1, 2.5) + PULSE(self.index / 7, 0.3))"#,
    r#"LINKS().length > 0 ? LINKS()[0].v : 1"#,
    r#"NEIGHBOURS("a", "off") / 9 + PATCH("v", 1, -1) / 4 + self.cell.v / 4 + CELL_COUNT("b", 2) / 2"#,
];

#[test]
fn kept_up_rates_and_conditions_are_those_worked_out_afresh() {
    let mut audited = 0;
    for seed in 1..=48 {
        let (text, is_grid) = world(seed, "");
        let rate = |nth: u64| RATES[(seed * 5 + nth) as usize % (RATES.len() - usize::from(!is_grid))];
        let chart = format!(
            r#"Transition {{ id: up; rate: '{}'; action: 'self.v = RAND(); self.y += 1' }} Transition {{ id: down; rate: '{}' }}
            Transition {{ id: tire; condition: 'self.wrong < 2 && ({}) > 0.7'; action: 'self.wrong++' }}"#,
            rate(0),
            rate(1),
            rate(2)
        );
        let mut experiment = Experiment::new(
            &load(&(text + &chart + &pipes(&["off > up > on > down > off", "on > tire > off"]))),
            &Options::default(),
        );
        experiment.step();
        while experiment.state() == crate::experiment::State::Running {
            let copy = experiment.snapshot().expect("all of it is on the fast path");
            let [all, stale] = Agents::expect(&copy.sim).audit_triggers(&copy.sim);
            assert_eq!(stale, 0, "seed {seed} at {}", copy.sim.now());
            audited += all;
            experiment.step();
        }
        assert_eq!(experiment.failure(), None, "seed {seed}");
    }
    assert!(audited > 50_000, "{audited}");
}
