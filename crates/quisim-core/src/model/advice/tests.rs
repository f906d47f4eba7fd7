//! Text in, warnings and the fixed text out.

use crate::base::diagnostic::Diagnostic;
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
    let fixed = "Queue { id: queue1 } | queue1.outlet > p.inlet | a.outlet > queue1.inlet";
    warns(&format!("{RANDOM_ARRIVALS} | {SERVER} | a.outlet > p.inlet"), "between a and p", Some(fixed));
    warns(&format!("Arrive {{ id: a; duration: 9 }} | {SERVER} | a.outlet > p.inlet"), "between a and p", Some(fixed));
}

#[test]
fn the_queue_goes_after_a_decide_and_before_a_get() {
    let lines = format!(
        "{RANDOM_ARRIVALS} | {SERVER} | Decide {{ id: queue1; selectedOutlet: 1 }} | Get {{ id: g; attribute: 'number' }}
        | a.outlet > queue1.inlet | queue1.outlets[0] > l.inlet | queue1.outlets[1] > g.inlet | g.outlet > p.inlet"
    );
    let fixed = "Queue { id: queue2 } | queue2.outlet > g.inlet | queue1.outlets[1] > queue2.inlet";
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
    let fixed = "Decide { id: d; chances: [0.5, 0.5] }";
    warns(&decide, "an outlet of d", Some(fixed));
    let select = format!("{ends} | Select {{ id: s }} | a.outlet > s.inlets[1] | s.outlet > l.inlet");
    warns(&select, "an inlet of s", Some("Select { id: s; selectedInlet: 1 }"));
}

#[test]
fn a_pack_needs_packets() {
    let lines =
        "Arrive { id: a } | Pack { id: p; capacity: 2 } | Leave { id: l } | a.outlet > p.inlet | p.outlet > l.inlet";
    warns(lines, "p gets no packets", Some("Provide { id: provide1 } | provide1.outlet > p.inPacket"));
}

#[test]
fn an_outlet_that_is_needed_must_lead_somewhere() {
    let leave = |outlet: &str| format!("Leave {{ id: leave1 }} | {outlet} > leave1.inlet");
    warns("Arrive { id: a } | Queue { id: q } | a.outlet > q.inlet", "outlet O of q", Some(&leave("q.outlet")));
    warns(&LINE.replace("id: q", "id: q; renegeDuration: 5"), "outlet R of q", Some(&leave("q.outRenege")));
    let gate = "Arrive { id: a } | Decide { id: d } | Leave { id: l } | a.outlet > d.inlet | d.outlets[0] > l.inlet";
    let by_chance = format!("{gate} | RandomDiscrete {{ id: r }} | r.measureRandomVariate ~ d.parameterSelectedOutlet");
    warns(&by_chance, "outlet O1 of d", Some(&leave("d.outlets[1]")));
    is_sound(&format!("{gate} | NumberInput {{ id: n }} | n.measureValue ~ d.parameterSelectedOutlet"));
    is_sound(&format!("{} | Queue {{}}", LINE.replace("id: p", "id: p; preemptive: true")));
}

#[test]
fn a_decide_outlet_without_a_pipe_is_a_dead_end_unless_it_closes_a_gate() {
    let chosen = |source: &str, measure: &str| {
        format!(
            "Arrive {{ id: a }} | Get {{ id: g; attribute: 'number' }} | Decide {{ id: d }} | Leave {{ id: l }} | {source}
            | a.outlet > g.inlet | g.outlet > d.inlet | d.outlets[0] > l.inlet | {measure} ~ d.parameterSelectedOutlet"
        )
    };
    let drawn = |random: &str| chosen(random, "r.measureRandomVariate");
    let coded =
        |code: &str| chosen(&format!("Function {{ id: f; numParameters: 0; code: '{code}' }}"), "f.measures[0]");
    let by_load = coded(r#"M[0] = NR("p") % 3"#) + "| Perform { id: p }";
    for lines in [
        drawn("RandomDiscrete { id: r; values: [0, 1] }"),
        drawn("RandomUniform { id: r; upper: 2 }"),
        drawn("RandomPoisson { id: r }"),
        chosen("Note {}", "g.measureValue"),
        chosen("Number { id: n; value: 1 }", "n.measureValue"),
        coded("M[0] = UNIF(0, 2)"),
        coded(r#"M[0] = VAR("a") % 2"#),
        by_load.replace("id: d", "id: d; numOutlets: 3") + "| d.outlets[2] > l.inlet",
    ] {
        warns(&lines, "outlet O1 of d", Some("Leave { id: leave1 } | d.outlets[1] > leave1.inlet"));
    }
    is_sound(&drawn("RandomUniform { id: r; upper: 1 }"));
    is_sound(&coded("M[0] = TIME < 480 ? 1 : 0"));
    is_sound(&by_load);
    is_sound(&(coded(r#"M[0] = VAR("b") % 2"#) + "| Arrive { id: b } | b.outlet > l.inlet"));
}

#[test]
fn a_fix_gives_a_block_the_id_that_it_needs() {
    let fixed = format!(
        "Arrive {{ id: {0} }} | Leave {{ id: leave1 }} | {0}.outlet > leave1.inlet",
        Draft::new("Arrive {}").diagram.blocks[0].id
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
fn seeds_of_one_line_differ() {
    let seeded = |seed: u32, fed: &str| {
        format!(
            "{LINE} | Arrive {{ id: b }} | b.outlet > l.inlet | Steering {{ replications: 10 }}
            | RandomExponential {{ id: r; seed: 88 }} | r.measureRandomVariate ~ a.parameterDuration
            | RandomExponential {{ id: s; seed: {seed} }} | s.measureRandomVariate ~ {fed}.parameterDuration"
        )
    };
    warns(&seeded(88, "p"), "s has the seed of r", Some("RandomExponential { id: s; seed: 89 }"));
    is_sound(&seeded(89, "p"));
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
    let function =
        |code: &str, inputs| format!("Function {{ id: f; numParameters: {inputs}; code: \"M[0] = {code}\" }}");
    let fixed = function("TIME < 9 ? P[0] : TIME % 2", 1);
    warns(&shifts(&function("P[1] < 9 ? P[0] : P[ 1 ] % 2", 2)), "capacity of p", Some(&fixed));
    warns(&shifts(&function("P[1] + P.length", 2)), "capacity of p", None);
    is_sound(&shifts("Function { id: f; numRequested: 1 }"));
}

#[test]
fn a_level_is_still_one_when_it_is_named_or_worked_out() {
    let observed = |code: &str| {
        format!(
            "{LINE} | Function {{ id: f; numParameters: 0; code: '{code}' }} | Number {{ id: n }} | Statistics {{ id: s }}
            | f.measures[0] ~ n.parameterValue | n.measureValue ~ s.parameters[0]"
        )
    };
    for level in [r#"NS("q")"#, r#"NR("p") / MR("p")"#, r#"VAR("a") - VAR("l.measureNumPassed")"#, "STEP(1, 9)"] {
        warns(&observed(&format!("M[0] = {level}")), "level N of n", Some("Statistics { id: s; timeAverage: true }"));
    }
    is_sound(&observed(r#"M[0] = VAR("q.measureWait") * NS("q")"#));
}

#[test]
fn a_counter_is_not_averaged() {
    let counted = |block: &str| format!("{LINE} | {block} | l.measureNumPassed ~ s.parameters[0]");
    warns(&counted("Statistics { id: s }"), "counter N of l", Some("Statistics { id: s; cumulative: true }"));
    let fixed = "Statistics { id: s; timeAverage: false; cumulative: true }";
    warns(&counted("Statistics { id: s; timeAverage: true }"), "counter N of l", Some(fixed));
    let relayed = |code: &str| {
        counted(&format!(
            "Function {{ id: s; code: '{code}' }} | Statistics {{ id: t }} | s.measures[0] ~ t.parameters[0]"
        ))
    };
    warns(&relayed("M[0] = 5 * P[0]"), "counter M[0] of s", Some("Statistics { id: t; cumulative: true }"));
    is_sound(&relayed("M[0] = P[0] % 2"));
    is_sound(&counted("Statistics { id: s; quantile: 1 }"));
}

#[test]
fn code_that_is_one_draw_is_checked_like_a_random_block() {
    let function = |code: &str| format!("Function {{ id: f; numParameters: 0; code: \"{code}\" }}");
    let timed = |code: &str| format!("{LINE} | {} | f.measures[0] ~ p.parameterDuration", function(code));
    let fixed = function("do { M[0] = NORM(5, 5) } while (M[0] < 0)");
    warns(&timed("M[0] = NORM(5, 5)"), "negative duration for p", Some(&fixed));
    warns(&timed("M[0] = UNIF(-3, -1)"), "negative duration for p", None);
    is_sound(&timed("M[0] = NORM(50, 5)"));
}

/// Blocks `x` and `y` stand one after the other before the Perform.
fn row(x: &str, y: &str) -> String {
    format!(
        "Arrive {{ id: a }} | Set {{ id: w; attribute: 'work'; value: 1 }} | {x} | {y} | {SERVER}
        | a.outlet > w.inlet | w.outlet > x.inlet | x.outlet > y.inlet | y.outlet > p.inlet"
    )
}

#[test]
fn an_attribute_is_written_before_it_is_read() {
    let get = |name: &str| row("Queue { id: x }", &format!("Get {{ id: y; attribute: '{name}' }}"));
    warns(&get("wrok"), "y reads \"wrok\"", Some("Get { id: y; attribute: \"work\" }"));
    is_sound(&get("lastWait"));
    let ranked = |next: &str| row("Queue { id: x; criterion: 'urgency' }", next);
    warns(&ranked("Meter { id: y }"), "x ranks by \"urgency\"", Some("Queue { id: x; criterion: \"work\" }"));
    warns(&ranked("Set { id: y; attribute: 'urgency' }"), "no Set or Assign before it", None);
    is_sound(&(get("any") + "| Function { id: f } | f.measures[0] ~ w.parameterAttribute"));
}

#[test]
fn a_get_stands_behind_the_queue() {
    let early = |queue: &str| row("Get { id: x; attribute: 'work' }", queue) + "| x.measureValue ~ p.parameterDuration";
    let moved = "w.outlet > y.inlet | x.outlet > p.inlet | y.outlet > x.inlet";
    warns(&early("Queue { id: y }"), "between x and p", Some(moved));
    let relayed = early("Queue { id: y } | Function { id: f } | f.measures[0] ~ p.parameterDuration");
    warns(&relayed.replace("Value ~ p.parameterDuration", "Value ~ f.parameters[0]"), "between x and p", Some(moved));
    let patience = "| x.measureValue ~ y.parameterRenegeDuration | y.outRenege > l.inlet";
    let repeated =
        "Get { id: get1; attribute: \"work\" } | y.outlet > get1.inlet | get1.measureValue ~ p.parameterDuration
        | get1.outlet > p.inlet";
    warns(&(early("Queue { id: y }") + patience), "between x and p", Some(repeated));
    is_sound(&early("Queue { id: y; capacity: 1 }"));
}

#[test]
fn code_that_remembers_is_not_both_triggered_and_read() {
    let changeover = |settings: &str| {
        row("Queue { id: x }", "Get { id: y; attribute: 'work' }")
            + &format!("| Function {{ id: f; init: 'last = 0'; {settings} }}")
            + "| y.measureValue ~ f.parameters[0] | f.measures[0] ~ p.parameterDuration"
    };
    let code = "code: 'M[0] = P[0] == last ? 1 : 6; last = P[0]'";
    let fixed = "Wire { from: f.measures[0]; to: p.parameterDuration; noPull: true }";
    warns(&changeover(code), "when y sends, and when p reads", Some(fixed));
    is_sound(&changeover(&format!("{code}; numParameters: 0; numRequested: 1")));
    let shown_draw = "r.measureRandomVariate ~ f.parameters[0] | r.measureRandomVariate ~ h.parameters[0]";
    let drawn = changeover(code).replace("y.measureValue ~ f.parameters[0]", shown_draw);
    is_sound(&(drawn + "| RandomDiscrete { id: r } | Histogram { id: h }"));
    is_sound(&changeover("code: 'last = 2 * P[0]; M[0] = last'"));
}

const STAFF: &str = "Resource { id: staff; capacity: 2 } | Resource { id: beds; capacity: 3 }";

/// An Arrive and a Queue, then these blocks with the ids `b0`, `b1` and so on, then a Leave.
fn line_of(blocks: &[&str]) -> String {
    let mut lines =
        format!("{STAFF} | Arrive {{ id: a }} | Queue {{ id: q }} | Leave {{ id: l }} | a.outlet > q.inlet");
    let mut last = "q".to_owned();
    for (index, block) in blocks.iter().enumerate() {
        let (kind, attributes) = block.split_once(' ').map_or((*block, String::new()), |(a, b)| (a, format!("; {b}")));
        lines += &format!(" | {kind} {{ id: b{index}{attributes} }} | {last}.outlet > b{index}.inlet");
        last = format!("b{index}");
    }
    lines + &format!(" | {last}.outlet > l.inlet")
}

#[test]
fn a_claim_needs_a_place_to_wait_in() {
    let (seize, work) = ("Seize resources: ['beds']", "Perform uses: ['staff']");
    let fixed = "Queue { id: queue1 } | queue1.outlet > b1.inlet | b0.outlet > queue1.inlet";
    warns(&line_of(&[seize, work]), "between b0 and b1, so an entity takes nothing", Some(fixed));
    let fixed = "Queue { id: queue1 } | queue1.outlet > b3.inlet | b2.outlet > queue1.inlet";
    warns(&line_of(&[seize, "Perform capacity: 3", "Release", work]), "frees nothing at b2", Some(fixed));
    is_sound(&line_of(&[seize, "Queue", work, "Release"]));
    let direct =
        format!("{STAFF} | {RANDOM_ARRIVALS} | {} | a.outlet > p.inlet", SERVER.replace("10", "10; uses: ['staff']"));
    let fixed = "Queue { id: queue1 } | queue1.outlet > p.inlet | a.outlet > queue1.inlet";
    warns(&direct, "arrivals pause while p waits for its units", Some(fixed));
    is_sound(&direct.replace("capacity: 2", "capacity: Infinity"));
}

#[test]
fn claims_that_cannot_work_as_meant_are_named() {
    let seize = "Seize resources: ['beds']";
    warns(&line_of(&[seize, "Perform"]), "b1 has the default capacity", Some("Perform { id: b1; capacity: Infinity }"));
    warns(&line_of(&["Seize"]), "names no Resource", None);
    warns(&line_of(&["Release resources: ['beds']"]), "releases beds, which no Seize takes", None);
    warns(&line_of(&["Perform uses: ['staff']; amounts: [3]"]), "needs 3 of staff", None);
    let ranked = line_of(&["Perform uses: ['staff']; priority: 'entity.number'"]);
    warns(&ranked, "q has no criterion", Some("Queue { id: q; criterion: \"number\" }"));
    let wear = "Downtime { id: wear; target: 'beds'; uptime: 5 }";
    let fixed = wear.replace("5 }", "5; rule: \"finish\" }");
    warns(&format!("{} | {wear}", line_of(&[seize])), "wear halts nothing", Some(&fixed));
    is_sound(&format!("{} | {wear}", line_of(&["Perform uses: ['beds']"])));
}

#[test]
fn a_formula_that_can_draw_a_negative_time_is_warned_of() {
    let fixed = "Perform { id: b0; duration: \"LOGN(5, 2)\" }";
    warns(&line_of(&["Perform duration: 'NORM(5, 2)'"]), "duration of b0 can be drawn negative", Some(fixed));
    is_sound(&line_of(&["Perform duration: 'NORM(50, 2)'"]));
}

#[test]
fn a_time_between_the_default_steps_is_warned_of() {
    let lunch = line_of(&["Perform capacity: 'IF(TIME >= 12.25 && TIME < 12.75, 0, 1)'"]);
    warns(&lunch, "compares the time with 12.25", Some("Steering { dt: 0.25 }"));
    is_sound(&format!("{lunch} | Steering {{ dt: 1 }}"));
    let shifts = line_of(&["Perform capacity: 'TIME % DAY < 12 * HOUR ? 0.5 : 1'"]);
    warns(&format!("{shifts} | Steering {{ unit: 'day' }}"), "with 0.5", Some("Steering { unit: 'day'; dt: 0.5 }"));
    is_sound(&format!("{shifts} | Steering {{ unit: 'hour' }}"));
}

#[test]
fn a_route_that_ends_outside_needs_no_pipe_for_those_who_are_done() {
    let shop =
        "Arrive { id: a } | Route { id: r; routes: [[0, 1]] } | Perform { id: p; capacity: Infinity } | Leave { id: l }
        | a.outlet > r.inlet | r.outlets[0] > p.inlet | p.outlet > r.inlet | r.outlets[1] > l.inlet";
    is_sound(shop);
    warns(
        &shop.replace("[0, 1]", "[1], [0]"),
        "outlet D of r",
        Some("Leave { id: leave1 } | r.outDone > leave1.inlet"),
    );
}

#[test]
fn a_loop_of_passages_needs_a_queue() {
    let shop = "Tally { id: t } | Arrive { id: a } | Route { id: r; routes: [[0]] } | Leave { id: l }
        | a.outlet > r.inlet | r.outlets[0] > t.inlet | t.outlet > r.inlet | r.outDone > l.inlet";
    let fixed = "Queue { id: queue1 } | queue1.outlet > r.inlet | t.outlet > queue1.inlet";
    warns(shop, "loop from t.outlet back to r", Some(fixed));
    is_sound(&format!("{shop} | t.outlet > l.inlet"));
    let forked = format!("{shop} | Tally {{ id: u }} | r.outlets[0] > u.inlet | u.outlet > r.inlet");
    assert_eq!(warnings(&model(&forked)).len(), 2);
    let again = "Arrive { id: a } | Decide { id: d; chances: [0.5, 0.5] } | Leave { id: l }
        | a.outlet > d.inlet | d.outlets[0] > d.inlet | d.outlets[1] > l.inlet";
    let fixed = "Queue { id: queue1 } | queue1.outlet > d.inlet | d.outlets[0] > queue1.inlet";
    warns(again, "loop from d.outlets[0] back to d", Some(fixed));
    is_sound(&again.replace("0.5, 0.5", "0, 1"));
}

#[test]
fn a_repair_that_needs_what_is_down_is_warned_of() {
    let own = "Resource { id: r; capacity: 1 } | Downtime { id: d; target: 'r'; uptime: 5; uses: ['r'] }";
    warns(own, "d uses r, which is down just then", None);
    let several = own.replace("capacity: 1", "capacity: 3");
    warns(&several, "once all units are down", None);
    warns(&several.replace("uptime", "together: true; uptime"), "no repair ever begins", None);
    let chain = format!("{} | Resource {{ id: s }}", own.replace("['r']", "['s']"));
    is_sound(&format!("{chain} | Downtime {{ target: 's'; uptime: 7 }}"));
    let circle = warnings(&model(&format!("{chain} | Downtime {{ target: 's'; uptime: 7; uses: ['r'] }}")));
    assert!(circle.len() == 2 && circle[0].message.contains("uses s, whose repair depends on r"), "{circle:?}");
}

#[test]
fn a_route_within_a_route_jams_only_if_it_is_taken_twice_running() {
    let shop = "Arrive { id: a } | Route { id: outer; routes: [[0, 1, 0]] } | Route { id: inner; routes: [[0]] }
        | Queue { id: p } | Queue { id: q } | Leave { id: l } | a.outlet > outer.inlet | outer.outDone > l.inlet
        | outer.outlets[0] > inner.inlet | inner.outlets[0] > p.inlet | p.outlet > inner.inlet
        | inner.outDone > outer.inlet | outer.outlets[1] > q.inlet | q.outlet > outer.inlet";
    is_sound(shop);
    let fixed = "Queue { id: queue1 } | queue1.outlet > outer.inlet | inner.outDone > queue1.inlet";
    warns(&shop.replace("0, 1, 0", "0, 0, 1"), "from inner.outDone back to outer", Some(fixed));
}

#[test]
fn a_formula_that_is_valid_but_not_meant_is_pointed_out() {
    for (formula, words, meant) in [
        ("10-20", "is always -10", Some("UNIF(10, 20)")),
        ("2 * 3 - 7", "is always -1", None),
        ("exp(12.5)", "e to the power of 12.5", Some("EXPO(12.5)")),
        ("1,5", "has 1,5", Some("1.5")),
        ("2 * (1,5)", "has 1,5", Some("2 * (1.5)")),
        ("1,000", "has 1,000", None),
        ("10, 15, 30", "has 10, 15, 30", None),
        ("2^3", "is no power", Some("2**3")),
        ("-TIME^2", "is no power", None),
        ("TRIA(10,5,3)", "the mode between low and high", Some("TRIA(3, 5, 10)")),
        ("1 + EXPO(-2)", "a mean from 0 up", None),
        ("DISC(1,.3,2,.3)", "sum to 1, not to 0.6", None),
    ] {
        let line = |formula| format!("Perform {{ id: b0; duration: '{formula}' }}");
        warns(&line_of(&[&format!("Perform duration: '{formula}'")]), words, meant.map(line).as_deref());
    }
    warns(&line_of(&["Assign code: 'entity.a = DISC(`x`, .5, max(1, 2), .6)'"]), "not to 1.1", None);
    for formula in
        ["20-10", "exp(NORM(1, 2))", "max(1,5)", "[1,5][0]", "TIME ^ 1", "(TIME >> 2) ^ 5", "TRIA(1, TIME, 0)"]
    {
        is_sound(&line_of(&[&format!("Perform duration: '{formula}'")]));
    }
}

#[test]
fn a_text_that_is_tested_for_is_spelt_as_it_is_written() {
    let tally = |test: &str| format!("Tally value: \"{test}\"");
    let assign = "Assign code: \"entity.type = DISC('urgent', .3, 'ward1', .3, 'A', .4)\"";
    for writer in [assign, "Set attribute: 'type'; value: 'urgent'"] {
        let fixed = "Tally { id: b1; value: \"entity.type == 'urgent'\" }";
        warns(&line_of(&[writer, &tally("entity.type == 'Urgent'")]), "only writes 'urgent'", Some(fixed));
    }
    let fixed = "Tally { id: b1; value: \"'urgent' !== entity.type\" }";
    warns(&line_of(&[assign, &tally("'urgnet' !== entity.type")]), "for 'urgnet'", Some(fixed));
    for text in ["urgent", "ward2", "B", "other"] {
        is_sound(&line_of(&[assign, &tally(&format!("entity.type == '{text}'"))]));
    }
    is_sound(&line_of(&["Assign code: \"entity.type = 'urgent' + 's'\"", &tally("entity.type == 'urgents'")]));
}

#[test]
fn groups_need_an_attribute_that_is_written() {
    let grouped = |name| format!("Steering {{ groupBy: '{name}' }} | {}", line_of(&["Assign code: 'entity.type = 1'"]));
    warns(&grouped("typ"), "groupBy names typ", Some("Steering { groupBy: \"type\" }"));
    warns(&grouped("ward"), "groupBy names ward", None);
    is_sound(&grouped("color"));
}

#[test]
fn the_times_of_a_route_need_a_reader() {
    let lines = "Arrive { id: a } | Queue { id: in } | Route { id: r; routes: [[0, 1]]; times: [[20, 5]] } | Queue { id: q }
        | Perform { id: p } | Perform { id: s; duration: 3 } | Leave { id: l } | a.outlet > in.inlet | in.outlet > r.inlet
        | r.outlets[0] > q.inlet | q.outlet > p.inlet | r.outlets[1] > s.inlet | p.outlet > r.inlet | s.outlet > r.inlet
        | r.outDone > l.inlet";
    let fixed = "Perform { id: p; duration: \"entity.time\" } | Perform { id: s; duration: \"entity.time\" }";
    warns(lines, "the times of r have no effect", Some(fixed));
    is_sound(&lines.replace("id: q", "id: q; criterion: 'time'"));
}

#[test]
fn advice_fits_the_block() {
    let advice = |lines: &str| Draft::new(&model(lines)).diagnostics[0].to_string();
    let decide = |how| {
        format!(
            "Arrive {{ id: a }} | Decide {{ id: d; {how} }} | Leave {{ id: l }} | a.outlet > d.inlet | d.outlets[0] > l.inlet"
        )
    };
    assert!(advice(&decide("selectedOutlet: 1")).contains("let S be -1"));
    for how in ["chances: [0.5, 0.5]", "conditions: ['AGE() < 1']", "selectedOutlet: 'UNIF(0, 2)'"] {
        assert!(advice(&decide(how)).ends_with("or to a Leave"), "{how}");
    }
    assert!(advice("Perform { duration: 'weight' }").ends_with("entity.weight"));
    assert!(advice("Resource { capacity: 'weight' }").ends_with("put a text in quotes"));
}
