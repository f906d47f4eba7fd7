//! Text in, warnings and the fixed text out.

use crate::diagnostic::Diagnostic;
use crate::lang;
use crate::model::Draft;

/// `a.outlet > b.inlet` is a pipe and `a.measureLoad ~ b.parameterValue` a wire. `|` ends a line.
fn model(lines: &str) -> String {
    let line = |line: &str| match (line.split_once(" > "), line.split_once(" ~ ")) {
        (Some((from, to)), _) => format!("Pipe {{ from: {from}; to: {to} }}\n"),
        (_, Some((from, to))) => format!("Wire {{ from: {from}; to: {to} }}\n"),
        _ => format!("{line}\n"),
    };
    lines.split('|').map(str::trim).map(line).collect()
}

fn warnings(text: &str) -> Vec<Diagnostic> {
    let draft = Draft::new(text);
    assert!(!draft.has_errors(), "{text}{:?}", draft.diagnostics);
    draft.diagnostics
}

#[track_caller]
fn is_sound(lines: &str) {
    assert_eq!(warnings(&model(lines)), []);
}

/// The only warning has these words. Its fix writes the `fixed` lines and leaves no warning.
#[track_caller]
fn warns(lines: &str, words: &str, fixed: Option<&str>) {
    let text = model(lines);
    let [warning] = &warnings(&text)[..] else { panic!("{:?}", warnings(&text)) };
    assert!(warning.message.contains(words), "{warning}");
    assert_eq!(warning.fix.is_some(), fixed.is_some());
    if let Some((fix, fixed)) = warning.fix.as_ref().zip(fixed) {
        let after = lang::apply(&text, &fix.splices);
        let new: String = after.split_inclusive('\n').filter(|line| !text.contains(line)).collect();
        assert_eq!(new, model(fixed));
        assert_eq!(warnings(&after), []);
    }
}

const SERVER: &str = "Perform { id: p; duration: 10 } | Leave { id: l } | p.outlet > l.inlet";
const RANDOM_ARRIVALS: &str =
    "Arrive { id: a } | RandomExponential { id: r } | r.measureRandomVariate ~ a.parameterDuration";
const LINE: &str = "Arrive { id: a } | Queue { id: q } | Perform { id: p } | Leave { id: l }
    | a.outlet > q.inlet | q.outlet > p.inlet | p.outlet > l.inlet";

#[test]
fn a_server_that_can_be_busy_needs_a_queue() {
    let fixed = "Queue { id: queue0 } | queue0.outlet > p.inlet | a.outlet > queue0.inlet";
    warns(&format!("{RANDOM_ARRIVALS} | {SERVER} | a.outlet > p.inlet"), "between a and p", Some(fixed));
    warns(&format!("Arrive {{ id: a; duration: 9 }} | {SERVER} | a.outlet > p.inlet"), "between a and p", Some(fixed));
}

#[test]
fn the_queue_goes_after_a_decide_and_before_a_get() {
    let lines = format!(
        "{RANDOM_ARRIVALS} | {SERVER} | Decide {{ id: queue0; selectedOutlet: 1 }} | Get {{ id: g; attribute: 'x' }}
        | a.outlet > queue0.inlet | queue0.outlets[0] > l.inlet | queue0.outlets[1] > g.inlet | g.outlet > p.inlet"
    );
    let fixed = "Queue { id: queue1 } | queue1.outlet > g.inlet | queue0.outlets[1] > queue1.inlet";
    warns(&lines, "between a and p", Some(fixed));
}

#[test]
fn servers_that_keep_up_and_loss_systems_need_none() {
    is_sound(&format!("Arrive {{ id: a; duration: 10 }} | {SERVER} | a.outlet > p.inlet"));
    is_sound(&format!("{RANDOM_ARRIVALS} | {SERVER} | a.outlet > l.inlet | a.outlet > p.inlet"));
    is_sound(&format!("{RANDOM_ARRIVALS} | {} | a.outlet > p.inlet", SERVER.replace("10", "10; capacity: Infinity")));
    is_sound(&format!("Provide {{ id: a }} | {SERVER} | a.outlet > p.inlet"));
}

#[test]
fn a_choice_needs_something_on_s() {
    let ends = "Arrive { id: a } | Leave { id: l }";
    let decide =
        format!("{ends} | Decide {{ id: d }} | a.outlet > d.inlet | d.outlets[0] > l.inlet | d.outlets[1] > l.inlet");
    let fixed = "RandomUniform { id: choice0; upper: 2; floor: true } | choice0.measureRandomVariate ~ d.parameterSelectedOutlet";
    warns(&decide, "an outlet of d", Some(fixed));
    let select = format!("{ends} | Select {{ id: s }} | a.outlet > s.inlets[1] | s.outlet > l.inlet");
    warns(&select, "an inlet of s", Some("Select { id: s; selectedInlet: 1 }"));
}

#[test]
fn a_pack_needs_packets() {
    let lines =
        "Arrive { id: a } | Pack { id: p; capacity: 2 } | Leave { id: l } | a.outlet > p.inlet | p.outlet > l.inlet";
    warns(lines, "p gets no packets", Some("Provide { id: provide0 } | provide0.outlet > p.inPacket"));
}

#[test]
fn an_outlet_that_is_needed_must_lead_somewhere() {
    let leave = |outlet: &str| format!("Leave {{ id: leave0 }} | {outlet} > leave0.inlet");
    warns("Arrive { id: a } | Queue { id: q } | a.outlet > q.inlet", "outlet O of q", Some(&leave("q.outlet")));
    warns(&LINE.replace("id: q", "id: q; renegeDuration: 5"), "outlet R of q", Some(&leave("q.outRenege")));
    let gate = "Arrive { id: a } | Decide { id: d } | Leave { id: l } | a.outlet > d.inlet | d.outlets[0] > l.inlet";
    let by_chance = format!("{gate} | RandomDiscrete {{ id: r }} | r.measureRandomVariate ~ d.parameterSelectedOutlet");
    warns(&by_chance, "outlet O1 of d", Some(&leave("d.outlets[1]")));
    is_sound(&format!("{gate} | NumberInput {{ id: n }} | n.measureValue ~ d.parameterSelectedOutlet"));
    is_sound(&format!("{} | Queue {{}}", LINE.replace("id: p", "id: p; preemptive: true")));
}

#[test]
fn a_fix_gives_a_block_the_id_that_it_needs() {
    let fixed = format!(
        "Arrive {{ id: {0} }} | Leave {{ id: leave0 }} | {0}.outlet > leave0.inlet",
        Draft::new("Arrive {}").graph.blocks[0].id
    );
    warns("Arrive {}", "dead end", Some(&fixed));
}

#[test]
fn a_level_is_averaged_over_time() {
    let observed = |block: &str| format!("{LINE} | {block} | q.measureLoad ~ s.parameters[0]");
    warns(&observed("Statistics { id: s }"), "level L of q", Some("Statistics { id: s; timeAverage: true }"));
    warns(&observed("Histogram { id: s }"), "level L of q", Some("Histogram { id: s; timeAverage: true }"));
    warns(&observed("Statistics { id: s; numParameters: 2 } | q.measureWait ~ s.parameters[1]"), "level L of q", None);
    let relayed = observed("Function { id: s } | Statistics { id: t } | s.measures[0] ~ t.parameters[0]");
    warns(&relayed, "level M[0] of s", Some("Statistics { id: t; timeAverage: true }"));
    is_sound(&observed("Statistics { id: s; quantile: 1 }"));
    is_sound(&observed("Chart { id: s }"));
}

#[test]
fn a_duration_is_never_negative() {
    let timed = |random: &str| format!("{LINE} | {random} | r.measureRandomVariate ~ p.parameterDuration");
    let fixed = "RandomNormal { id: r; mean: 2; lower: 0 }";
    warns(&timed("RandomNormal { id: r; mean: 2 }"), "negative duration for p", Some(fixed));
    warns(&timed("RandomDiscrete { id: r; values: [-1, 1] }"), "negative duration for p", None);
    warns(&timed("RandomUniform { id: r; lower: -2; upper: -1 }"), "negative duration for p", None);
    is_sound(&timed("RandomNormal { id: r; mean: 100 }"));
    is_sound(&timed("RandomPoisson { id: r }"));
}

#[test]
fn seeds_of_one_line_keep_apart() {
    let seeded = |seed: u32, fed: &str| {
        format!(
            "{LINE} | Arrive {{ id: b }} | b.outlet > l.inlet | Steering {{ replications: 10 }}
            | RandomExponential {{ id: r; seed: 88 }} | r.measureRandomVariate ~ a.parameterDuration
            | RandomExponential {{ id: s; seed: {seed} }} | s.measureRandomVariate ~ {fed}.parameterDuration"
        )
    };
    let fixed = Some("RandomExponential { id: s; seed: 10000 }");
    warns(&seeded(88, "p"), "s has the seed of r", fixed);
    warns(&seeded(97, "p"), "only 9 above", fixed);
    is_sound(&seeded(98, "p"));
    is_sound(&seeded(88, "b"));
}

#[test]
fn a_capacity_does_not_follow_the_clock() {
    let shifts = |function: &str| {
        format!(
            "{LINE} | Steering {{ id: s }} | {function} | s.measureCurrentVirtualTime ~ f.parameters[1]
            | a.measureNumPassed ~ f.parameters[0] | f.measures[0] ~ p.parameterCapacity"
        )
    };
    warns(&shifts("Function { id: f; numParameters: 2 }"), "capacity of p", None);
    is_sound(&shifts("Function { id: f; numRequested: 1 }"));
}
