//! Each error names its block and its function or attribute, at load where that is possible.

use super::*;

fn check(cases: &[(String, &str)]) {
    let unmet = cases.iter().filter_map(|(blocks, words)| {
        let error = error(&format!("{}{blocks}", everything()));
        (!words.split('|').all(|word| error.contains(word))).then(|| format!("{blocks}\n  gave {error}\n"))
    });
    assert_eq!(unmet.collect::<String>(), "");
}

fn function(expression: &str) -> String {
    format!("Function {{ id: it; numParameters: 0; code: 'M[0] = {expression}' }}")
}

fn flow(rate: &str) -> String {
    format!("Flow {{ id: it; rate: '{rate}' }}")
}

#[test]
fn wrong_calls_are_refused() {
    check(&[
        (function("SMOOTH(1)"), "load|code of it|SMOOTH takes 2 to 3 arguments, not 1"),
        (function("DISC(1, 0.5, 2)"), "load|it|DISC takes pairs"),
        (function("TIME()"), "load|it|TIME is a value"),
        (function("STEP(0, 0) + STEP(...[1])"), "run|it|STEP takes 2 arguments"),
        (function("SUM(\"sheep\", \"age\")"), "load|it|SUM|no block has that id"),
        (flow("LEVEL(\"tnak\")"), "load|rate of it|LEVEL|did you mean tank"),
        (flow("LEVEL(\"t\" + 1)"), "run|rate of it|LEVEL|t1"),
        (flow("LEVEL(tnak)"), "run|rate of it|tnak|block with that id"),
        (flow("smooth(1, 2)"), "run|rate of it|did you mean SMOOTH"),
        (function("NQ(\"tank\")"), "load|it|NQ|not the Stock tank"),
        (function("VAR(\"line.wiat\")"), "load|it|VAR|did you mean wait?"),
        (function("DELAY(\"pump\")"), "load|it|DELAY|pump"),
        (function("FRACTION(\"tank\", \"sugar\")"), "load|it|FRACTION|sugar"),
        (function("HISTORY(TIME, 1)"), "load|it|HISTORY|name of a measure"),
        (function("EVENTFLOW(\"door\", 1)"), "load|it|EVENTFLOW|whole rate"),
        (flow("2 * EVENTFLOW(\"door\", 1)"), "load|it|EVENTFLOW|whole rate"),
        (flow("CONV(\"it\")"), "load|it|CONV|curve"),
        (flow("DISC(1, 0.5, 2, 0.6)"), "run|it|DISC|sum to 1"),
        (flow("EXPO(-1)"), "run|it|EXPO|-1"),
        (flow("SMOOTH(1, 2 - TIME)"), "run|at time 2|it|SMOOTH|above 0"),
        (flow("DELAYN(1, 2, 1e9)"), "run|it|DELAYN|stages"),
    ]);
}

#[test]
fn memory_and_history_work_only_in_a_run() {
    check(&[
        ("Aggregate { id: it; code: 'A = SMOOTH(V, 2)' }".into(), "load|code of it|SMOOTH works only"),
        ("Explorer { id: it; code: 'M[0] = RUNMAX(\"tank\")' }".into(), "load|it|RUNMAX works only"),
        ("Function { id: it; init: 'x = INITIAL(1)' }".into(), "load|init of it|INITIAL works only"),
        ("Function { id: it; context: 'f = () => SMOOTH(1, 1)'; init: 'f()' }".into(), "run|it|SMOOTH works only"),
    ]);
}

#[test]
fn wrong_blocks_are_refused() {
    let table = |attributes: &str| format!("Table {{ id: it; {attributes} }}");
    check(&[
        (pipes("tank > line"), "load|Stock tank|Queue line"),
        (format!("Stock {{ id: it }} {}", pipes("tank > it")), "load|tank|it|put a Flow"),
        (format!("Stock {{ id: it }} {}", pipes("pump > it")), "load|outlet of pump|more than one"),
        (flow("1 / (2 - TIME)"), "run|at time 2|rate of it|Infinity"),
        (flow("1e308") + &pipes("it > tank"), "run|level of tank"),
        ("Stock { id: it; init: '0 / 0' }".into(), "run|init of it|NaN"),
        ("Stock { id: it; lower: 2; upper: 1 }".into(), "load|lower and upper of it"),
        ("Stock { id: it; components: ['a'] }".into(), "load|it|shares"),
        ("Flow { id: it; curve: 'tank' }".into(), "load|curve of it|Table"),
        (table("keys: [1, 2]; values: [1]"), "load|it|2 values"),
        (table("keys: [2, 1, 2]; values: [1, 2, 3]"), "load|it|twice"),
        (table("keys: ['8:00', '9:00', '9:6O']; values: [1, 2, 3]"), "load|it|9:6O"),
        (table("keys: ['a', 'A']; values: [1, 2]"), "load|it|twice"),
        (table("file: 'no such file.csv'"), "load|it|no such file.csv"),
        (table("interpolation: 'cubic'"), "load|interpolation of it|\"step\""),
        (
            table("keys: [1]; values: [1]; interpolation: 'exact'") + "Flow { id: user; rate: 'TABLE(\"it\", 2)' }",
            "run|user|TABLE|it has no key \"2\"",
        ),
    ]);
}

#[test]
fn loops_need_a_stock_a_delay_or_history() {
    let other = |code: &str| format!("Function {{ id: other; numParameters: 0; code: 'M[0] = {code}' }}");
    let wired = "Function { id: other; code: 'M[0] = P[0] + 1' } Flow { id: it }
        Wire { from: it.measureRate; to: other.parameters[0] } Wire { from: other.measures[0]; to: it.parameterRate }";
    check(&[
        (flow("AUX(\"other\")") + &other("FLOW(\"it\")"), "load|loop of names|it → other → it"),
        (function("RUNMAX(\"it\")"), "load|it|RUNMAX|loop of names"),
        (
            "Stock { id: it; init: 'AUX(\"other\")' }".to_owned() + &other("LEVEL(\"it\")"),
            "run|it|loop of starting values",
        ),
        (function("SMOOTH(AUX(\"other\"), 2)") + &other("VAR(\"it\")"), "run|it|loop of starting values"),
        (wired.into(), "run|rate of it depends on itself"),
    ]);
}

#[test]
fn a_time_to_target_needs_a_fixed_start_and_a_rate_of_the_level_alone() {
    let eta = function("TIMETOTARGET(\"s\", 9, \"f\")");
    check(&[
        (format!("Stock {{ id: s; init: 'RAND()' }} Flow {{ id: f }} {eta}"), "load|it|TIMETOTARGET|starting level"),
        (format!("Stock {{ id: s }} Flow {{ id: f; rate: 'TIME' }} {eta}"), "load|it|TIMETOTARGET|but f changes"),
        (format!("Stock {{ id: s }} Flow {{ id: f; rate: 'LEVEL(\"tank\")' }} {eta}"), "load|it|but tank changes"),
    ]);
}

#[test]
fn steps_need_an_end() {
    let error = error("Steering { id: steering; duration: Infinity } Stock {}");
    assert!(error.contains("steering") && error.contains("duration"), "{error}");
}
