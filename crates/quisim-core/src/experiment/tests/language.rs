//! `entity`, bare names, Assign and Variable in whole models.

use super::*;
use crate::model::Draft;

/// Entities come at 0, 1 and 2.
const ENDS: &str =
    "Steering { id: run; duration: 10; seed: 1 } Arrive { id: door; duration: 1; limit: 3 } Leave { id: exit }";

fn text(blocks: &str, chains: &[&str]) -> String {
    format!("{ENDS}\n{blocks}\n{}", pipes(chains))
}

/// The last values of the blocks' first measures.
fn values(text: &str, ids: &str) -> String {
    let outcome = load(text).run(&Options::default()).unwrap_or_else(|failure| panic!("{failure}\n{text}"));
    let blocks = &outcome.editions[0].blocks;
    let value = |id| blocks.iter().find(|block| block.id == id).unwrap().measures[0].1.rounded();
    ids.split(' ').map(value).collect::<Vec<_>>().join(" ")
}

/// Each `@` is nothing at first, and then what only boa can run. It stands before an operand.
#[track_caller]
fn check_on_both(blocks: &str, chains: &[&str], ids: &str, expected: &str) {
    for (detour, is_fast) in [("", true), ("void 0 ?? ", false)] {
        let text = text(&blocks.replace('@', detour), chains);
        assert_eq!(values(&text, ids), expected, "{text}");
        let mut experiment = Experiment::new(&load(&text), &Options::default());
        experiment.run_to_end(&mut |_| std::ops::ControlFlow::Continue(()));
        assert_eq!(experiment.snapshot().is_some(), is_fast, "{text}");
    }
}

fn error(text: &str) -> String {
    match Model::load(text) {
        Ok(model) => format!("run: {}", model.run(&Options::default()).err().unwrap_or_else(|| panic!("{text} runs"))),
        Err(diagnostics) => format!("load: {}", diagnostics.iter().find(|it| it.is_error()).unwrap()),
    }
}

#[test]
fn bare_names_have_every_spelling() {
    let blocks = "Queue { id: line; capacity: 7 } Perform { id: desk; capacity: '1 + STEP(1, 3)'; duration: '50 * 2' }
        Function { id: pair; numMeasures: 2; code: 'M = [3, 4]' } Table { id: plan; keys: [0]; values: [6] }";
    for (formula, expected) in [
        ("[line, line.load, line.measureLoad, line[\"load\"], VAR(\"line.load\")]", "[1, 1, 1, 1, 1]"),
        ("[door.numPassed, run.replication, run.duration]", "[3, 0, 10]"),
        ("[line.capacity, VAR(\"line.capacity\"), desk.capacity, desk.duration]", "[7, 7, 2, 100]"),
        ("[pair, pair.measures[1], NQ(desk), TABLE(plan, 0)]", "[3, 4, 1, 6]"),
    ] {
        let blocks = format!(
            "{blocks} Variable {{ id: it }} Arrive {{ id: late; duration: 4; beginAtZero: false; limit: 1 }}
             Assign {{ id: look; code: 'it = @{formula}' }}"
        );
        check_on_both(&blocks, &["door > line > desk > exit", "late > look > exit"], "it", expected);
    }
}

#[test]
fn a_history_function_takes_a_bare_name_without_reading_it() {
    let blocks = "Function { id: it; code: 'M[0] = @RUNMAX(door.numPassed) + (HISTORY(it, 0) < 0)' }";
    check_on_both(blocks, &["door > exit"], "it", "3");
}

#[test]
fn code_keeps_its_own_names_and_those_of_javascript() {
    let blocks = "Number { id: n; value: 50 } Number { id: escape } Number { id: V } Number { id: g; value: 50 }
        Function { id: it; init: 'n = 1; globalThis.g = 2'; code: 'M[0] = n + g + escape(\"a\").length + exit' }
        Aggregate { id: sum; init: 0; code: 'A += V + n' } Wire { from: exit.measureNumPassed; to: sum.parameterValue }";
    assert_eq!(values(&text(blocks, &["door > exit"]), "it sum"), "7 156");
}

#[test]
fn starting_values_may_read_each_other_in_any_order() {
    let blocks = "Stock { id: tank; init: 'crew + luck' } Variable { id: a; init: 'b * 2' } Variable { id: b; init: '@crew' }
        Number { id: crew; value: '@1 + 2' } Number { id: luck; value: 'UNIF(1, 2)' } Result { id: rest; value: 'tank - luck' }";
    check_on_both(blocks, &["door > exit"], "a rest", "6 3");
}

#[test]
fn entities_carry_texts_and_lists() {
    let blocks = "Variable { id: sum }
        Assign { id: mark; code: 'entity.kind = @[\"a\", \"b\"][entity.number % 2]; entity.times = [AGE() + 1, 2 * entity.number]' }
        Perform { id: work; capacity: 9; duration: '@entity.times[entity.kind == \"b\" ? 1 : 0]' }
        Assign { id: add; code: 'sum += @AGE() + (\"kind\" in entity) + (\"meterTime\" in entity)' }";
    check_on_both(blocks, &["door > mark > work > add > exit"], "sum", "12");
}

#[test]
fn an_assign_may_change_lists_in_place_and_go_through_the_entity() {
    let blocks = "Variable { id: seen; init: '[]' } Get { id: get; attribute: 'text' }
        Assign { id: note; code: 'seen.push(entity.number); entity.own = [1]; entity.own[1] = seen.length' }
        Assign { id: copy; code: 'const { color, symbol, ...rest } = entity; entity.text = JSON.stringify(rest)' }";
    let expected = r#"[1, 2, 3] {"number":3,"innerEntitiesLength":0,"own":[1,3]}"#;
    assert_eq!(values(&text(blocks, &["door > note > copy > get > exit"]), "seen get"), expected);
}

#[test]
fn a_refusal_undoes_the_writes_and_keeps_the_draws() {
    // Each arrival has the first entity offered again, and only the change at 5 lets it through.
    let blocks = |open: f64| {
        format!(
            "Variable {{ id: sum }} Variable {{ id: tries }} Queue {{ id: line }} Function {{ id: light; code: 'M[0] = STEP(1, {open})' }}
             Assign {{ id: draw; code: 'sum += @EXPO(1) + Math.random(); tries += 1 + (\"go\" in entity); entity.go = light' }}
             Decide {{ id: gate; numOutlets: 1; selectedOutlet: 'entity.go - 1' }}"
        )
    };
    let chains = ["door > line > draw > gate", "gate.outlets[0] > exit"];
    let at_once = values(&text(&blocks(0.0).replace('@', ""), &chains), "sum");
    check_on_both(&blocks(5.0), &chains, "sum tries exit", &format!("{at_once} 3 3"));
    check_on_both(&blocks(50.0), &chains, "sum tries exit", "0 0 0");
}

#[test]
fn a_lineup_writes_once_for_each_member_that_moves() {
    let blocks = |room: usize| {
        format!(
            "Variable {{ id: n }} Arrive {{ id: other; duration: 1; limit: 3 }} Lineup {{ id: both }}
             Assign {{ id: one; code: 'n += @1' }} Assign {{ id: ten; code: 'n += @10' }}
             Decide {{ id: gate; numOutlets: 1; selectedOutlet: 'exit < {room} ? 0 : -1' }} Leave {{ id: away }}"
        )
    };
    let chains = [
        "door > both.inlets[0]",
        "other > both.inlets[1]",
        "both.outlets[0] > one > away",
        "both.outlets[1] > ten > gate",
        "gate.outlets[0] > exit",
    ];
    check_on_both(&blocks(9), &chains, "n", "33");
    check_on_both(&blocks(1), &chains, "n", "11");
}

#[test]
fn an_entity_that_is_pushed_out_writes_after_the_one_that_pushes_it() {
    let blocks = "Variable { id: order } Queue { id: line; capacity: 1; preemptive: true; criterion: 'number'; ascending: false }
        Assign { id: come; code: 'order = @order * 10 + entity.number' } Assign { id: go; code: 'order = @order * 10 + 9' }";
    check_on_both(blocks, &["door > come > line", "line.outEvict > go > exit"], "order", "12939");
}

#[test]
fn mistakes_are_named_at_load_where_they_can_be() {
    let duration = |formula: &str| format!("Perform {{ id: it; duration: '{formula}' }}");
    let assign = |code: &str| format!("Assign {{ id: it; code: '{code}' }}");
    let beside = |block: &str| format!("{} {block}", assign(""));
    for (block, expected) in [
        (duration("entity.tpye"), "load: duration of it|entity.tpye|nothing in the model writes"),
        (duration("entity.resource"), "load: entity.resource"),
        (duration("entity.type"), "run: #1 has no attribute type"),
        (duration("stock++"), "load: assigns stock|assigns nothing"),
        (duration("delete entity.type"), "load: assigns nothing"),
        (duration("(e => e.type = 1)(entity)"), "run: assigns nothing"),
        (duration("stokc"), "load: did you mean stock?"),
        (duration("door.numPasse"), "load: did you mean numPassed?"),
        (duration("2 * AGE"), "load: write AGE()"),
        (duration("ERLA(1.5, 2)"), "run: a whole k"),
        (assign("entity.count++"), "load: entity.count|nothing in the model writes"),
        (assign("entity.number = 1"), "load: read-only"),
        (assign("entity[\"num\" + \"ber\"] = 1"), "run: read-only"),
        (assign("log = 1") + "Variable { id: log }", "load: give the Variable another id"),
        (assign("door.limit = 1"), "load: assigns door.limit"),
        (beside("Function { id: f; code: 'stock = 1' }"), "load: code of f|only an Assign"),
        (beside("Arrive { id: a; duration: 'AGE()' }"), "load: AGE works only"),
        (beside("Queue { id: q; capacity: 'entity.number' }"), "load: entity works only"),
        (beside("Result { id: r; value: 'entity.number' }"), "load: entity works only"),
        (beside("Resource { id: r } Downtime { target: 'r'; priority: 'AGE()' }"), "load: AGE works only"),
        (beside("Variable { id: a; init: 'a + 1' }"), "run: init of a"),
    ] {
        let blocks = format!("Variable {{ id: stock }} Assign {{ code: 'entity.type = 1' }} {block}");
        let (found, (when, words)) = (error(&text(&blocks, &["door > it > exit"])), expected.split_once(' ').unwrap());
        assert!(found.starts_with(when) && words.split('|').all(|word| found.contains(word)), "{block}: {found}");
    }
}

#[test]
fn an_editor_is_told_the_names_that_fit() {
    let draft = Draft::new(
        "Set { attribute: 'size' } Assign { code: 'entity.kind = 1' } Seize { any: true } Route { routes: [[0]] }
         Queue { id: line } Variable { id: stock } Variable { id: max } Note { id: note }",
    );
    let mut own = draft.entity_attributes();
    own.retain(|name| !crate::declaration::ENTITY_ATTRIBUTES.contains(&name.as_str()));
    assert_eq!(own, ["kind", "resource", "size", "step"]);
    assert_eq!(
        crate::graph::Level::of(&draft.diagram, None).bare_names().map(|block| &*block.id).collect::<Vec<_>>(),
        ["line", "stock"]
    );
    assert_eq!(crate::graph::Level::of(&draft.diagram, None).variables().count(), 1);
    let members: Vec<String> =
        crate::graph::Level::of(&draft.diagram, None).members_of("line").into_iter().map(|(name, _)| name).collect();
    assert_eq!(members[..3], ["load", "wait", "capacity"]);
}
