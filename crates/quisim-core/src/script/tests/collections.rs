//! Texts, arrays and objects must be the same on the fast machine and on boa, also across a hand-over.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::differential::{rigs, trace};
use super::{Rig, on_large_stack};
use crate::base::value::Datum;
use crate::script::{Ids, Program};

const CONTEXT: &str = "const K = [3, 1, 2], D = { a: 1, 2: 'x', b: K }, U = new Map(), V = new Set()
    let L = [K, [5]], n = Math.random(); Q = []; twice = x => [x, x]
    function pick(list, at = 0) { return list[at] }";

/// `#` is any value, `%` a number, `~` a text, `^` an array, `&` an object, and `@` a statement.
const GRAMMAR: [(char, &str); 6] = [
    (
        '%',
        "0|1|2|(-1)|0.5|n|i|^.length|~.length|^.indexOf(#)|(% + %)|Math.max(...K)|SUM(K)|U.size|V.size|^.push(#)|Number(%)\
        |^.findIndex(x => x === #)|K.reduce((s, x, j) => s + j, %)|~.indexOf(~)",
    ),
    (
        '~',
        "'a'|'b'|''|'2'|'new'|(~ + %)|(% + ~)|`<${%}>`|String(%)|(typeof #)|~.toUpperCase()|~.slice(%)|Object.keys(&).join()",
    ),
    (
        '^',
        "K|Q|a|Q|[#, #]|[]|[...^, #]|^.slice(%)|^.slice(0, %)|^.concat(#)|^.map((x, j) => #)|^.filter(x => x)|twice(#)|^.splice(%, %, #)\
        |^.reverse()|Object.values(&)|Object.entries(&)|Array(2).fill(#)|Array.from({ length: 2 }, (_, j) => j)|~.split('a')\
        |[%, %, %].sort((x, y) => y - x)|P.slice()|[[%, 1], [%, 2]].sort((x, y) => x[0] - y[0])|^.fill(#, %)|^.map(twice)",
    ),
    ('&', "D|o|D|({ a: #, [~]: #, n })|({})"),
    (
        '#',
        "%|%|~|~|^|g|P[0]|P[1]|null|undefined|true|^[%]|&[~]|&[%]|&.a|g?.a|(# ?? #)|(# === #)|(# == null)|(~ < ~)|(~ in &)|^.pop()|^.shift()\
        |^.includes(%)|^.some(x => x)|^.every(x => #)|^.find(x => #)|pick(^)|pick(^, %)|^.at(-1)|U.get(%)|V.has(~)|(# ? # : #)|L[%]\
        |[[1, 2], [3]][0][%]|({ a: 1, b: 'x' })[~]|Array.isArray(#)|~[%]|local(#)|(~ == ~)|~.startsWith(~)",
    ),
    (
        '@',
        "g = #;|g = &;|a = ^;|o = &;|L = ^;|^[%] = #;|&[~] = #;|&[%] = #;|&.a = #;|D.c ??= 0; D.c++;|Q.push(#);|Q.unshift(#, #);|delete &[~];\
        |U.set(%, #);|V.add(~);|U.delete(%);|Q.length = 1;|M[0] = #;|M[0] = #;|M[0] = #;|if (#) { @ } else { @ }|[g, a[0]] = [#, #];\
        |for (const each of ^.slice()) { g = each; if (#) continue; @ }|for (const k in &) { Q.push(k); @ }|^.forEach(x => { g = x; @ });\
        |switch (#) { case %: @ case ~: @ break; default: @ case 1: @ }|{ const [x, , y] = ^, { a: z } = &; M[0] = [x, y, z] }",
    ),
];

/// Everything that lasts, as far as it can leave the code.
const SHOW: &str = "const flat = x => typeof x === 'object' ? x && Object.keys(x) : x
    const show = x => typeof x === 'object' ? x && Object.entries(x).map(e => [e[0], flat(e[1])]) : x
    M[1] = [show(K), show(D), show(L), show(Q), show(g), U.size, V.size, U.get(1) === g, D.b === K, L[0] === K, g === Q]";

fn expand(pattern: &str, depth: usize, random: &mut Pcg64) -> String {
    let mut expanded = |symbol: char| {
        let Some((_, choices)) = GRAMMAR.iter().find(|rule| rule.0 == symbol) else { return symbol.to_string() };
        let choices = Vec::from_iter(choices.split('|'));
        let count = if depth == 0 { 3 } else { choices.len() };
        expand(choices[random.random_range(0..count)], depth.saturating_sub(1), random)
    };
    pattern.chars().map(&mut expanded).collect()
}

#[test]
fn generated_code_gives_the_same_on_both() {
    let programs = std::env::var("QUISIM_SEEDS").map_or(300, |count| count.parse().unwrap());
    let mut stayed_fast = 0;
    for seed in 0..programs {
        let random = &mut Pcg64::seed_from_u64(seed);
        let [body, end] = ["@ @ @", "@"].map(|pattern| expand(pattern, 3, random));
        // A text in P[1] has the machine give up, after the body has made its changes.
        let code = format!(
            "let i = P[0], a = [1], o = {{}}; function local(x) {{ return i++, x }}\n{body}\nP[1] * 2; {end}\n{SHOW}"
        );
        let mut inputs = Vec::from_iter((0..6).map(|step| [f64::from(step % 3).into(), Datum::Number(1.0)]));
        inputs[3][1] = if seed % 2 == 0 { "2".into() } else { 2.0.into() };
        let [mut fast, mut slow] = rigs(|| Program::function(CONTEXT, "g = 0", &code, 2, 2, &Ids::default()));
        assert_eq!(fast.script.obstacle(), None, "{code}");
        assert_eq!(trace(&mut fast, &inputs), trace(&mut slow, &inputs), "seed {seed}\n{code}");
        stayed_fast += u64::from(fast.script.obstacle().is_none());
    }
    assert!(stayed_fast > programs / 4, "only {stayed_fast} never went to boa");
}

#[test]
fn what_modellers_write_stays_on_the_fast_machine() {
    for (context, code, expected) in [
        ("R = [[3, 1], [4]]", "M[0] = R[0][1]; M[1] = R[1][P[0]] ?? 0", "1 0"),
        ("const T = { saw: { mean: 2 }, mill: { mean: 5 } }", "M[0] = T[P[0] > 2 ? 'mill' : 'saw'].mean", "5 _"),
        ("const seen = {}", "seen['k' + P[0]] = (seen['k' + P[0]] || 0) + 1; M[0] = Object.keys(seen)", "[k3] _"),
        ("", "switch (P[0]) { case 3: M[0] = 'three'; break; default: throw new Error('no') }", "'three' _"),
        ("", "let sum = 0; for (const x of P) sum += x; M = [sum, Math.min(...P)]", "7 3"),
        (
            "const jobs = [{ due: 9 }]",
            "jobs.push({ due: P[0] }); jobs.sort((a, b) => a.due - b.due); M[0] = jobs.shift().due",
            "3 _",
        ),
        ("x = 5", "switch (1) { case 1: P.map(x => x) } M[0] = x", "5 _"),
        ("", "M = ['' + (1 + 1 / 131072), 'p' + 1e-7]", "'1.0000076293945312' 'p1e-7'"),
        ("", "let none = null; M = [none + 1, none < 1 && 'Größe'.includes('öß')]", "1 true"),
        ("", "const square = x => x * x; M = P.map(square)", "9 16"),
    ] {
        let mut rig = Rig::function(context, "", code).unwrap();
        assert_eq!((rig.evaluate(3.0, 4.0).unwrap(), rig.script.obstacle()), (expected.to_owned(), None), "{code}");
    }
}

#[test]
fn the_construct_that_needs_boa_is_quoted() {
    for (context, code, obstacle) in [
        ("", "M[0] = 1 + P[0].toFixed(2)", "`P[0].toFixed(2)`"),
        ("function late(t) { return new Date(t) }", "late(P[0])", "`new Date(t)`"),
        ("", "M[0] = 1\nM[1] = ('' + P[0])   *   2", "`('' + P[0]) * 2`"),
        ("class Job {}", "", "a class"),
        ("f = n => n && f(n - 1)", "f(2)", "a function that calls itself"),
        ("", "[1]['map']", "`[1]['map']`"),
    ] {
        let mut rig = Rig::function(context, "", code).unwrap();
        rig.evaluate(3.0, 4.0).unwrap();
        assert_eq!(rig.script.obstacle().as_deref(), Some(obstacle));
    }
}

#[test]
fn garbage_is_collected_and_the_rest_is_kept_through_a_hand_over() {
    on_large_stack(|| {
        let code = "line.push({ at: [P[0]] }); if (line.length > 100) line.shift(); for (let i = 0; i < 200; i++) counts[i % 3]++
            P[1] * 1; M = [line[0].at[0], counts[0] + alias[1]]";
        let mut rig = Rig::function("const line = [], counts = [0, 0, 0]; alias = counts", "", code).unwrap();
        (0..1000).for_each(|step| _ = rig.evaluate(f64::from(step), 0.0).unwrap());
        assert_eq!(rig.script.obstacle(), None);
        assert_eq!(rig.evaluate(1000.0, "1").unwrap(), format!("901 {}", 1001 * 134));
    });
}

#[test]
fn lists_that_an_assign_changes_in_place_go_back() {
    for code in [
        "entity.stops.push(entity.stops.shift())",
        "const stops = entity.stops; stops[0] = entity.stops === stops; entity.first = stops[0]",
        "const old = entity.stops; entity.stops = [7]; old.push(1); entity.stops.push(old)",
    ] {
        let mut rigs = rigs(|| Program::assign(code, &Ids::default()));
        let [fast, slow] = rigs.each_mut().map(|rig| {
            rig.environment
                .attributes
                .borrow_mut()
                .insert("stops".into(), Datum::List([1.0.into(), 2.0.into()].into()));
            rig.script.evaluate(&rig.environment, &[]).unwrap();
            rig.environment.written.take()
        });
        assert_eq!((fast, rigs[0].script.obstacle()), (slow, None), "{code}");
    }
}
