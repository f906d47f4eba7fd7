//! What code prints, what it draws outside the runs, and the memory that its texts and lists take.

use serde_json::Value;

use crate::program::Folder;

/// A Function that is sent 0, 1, 2 and so on, at those times.
fn counting(function: &str, steering: &str) -> Folder {
    Folder::with_model(format!(
        "Arrive {{ id: door; duration: 1 }} Meter {{ id: clock }} Leave {{ id: exit }}
         Function {{ id: talker; {function} }} Steering {{ {steering} }}
         Pipe {{ from: door.outlet; to: clock.inlet }} Pipe {{ from: clock.outlet; to: exit.inlet }}
         Wire {{ from: clock.measureLastTime; to: talker.parameters[0] }}"
    ))
}

#[test]
fn printed_lines_name_their_block_and_come_in_order_on_any_threads() {
    let model = counting(
        r#"context: "console.info('once')"; code: "if (P[0]) console.warn('at', P[0], [1, 'a'])""#,
        "duration: 2; replications: 3",
    );
    for threads in [1, 4] {
        let outcome = model.quisim(&format!("run model.qml --format json --threads {threads}"));
        assert_eq!(
            outcome.stderr,
            "[talker at 0] once
[talker at 1] warning: at 1 [ 1, 'a' ]
[talker at 1, replication 1] warning: at 1 [ 1, 'a' ]
[talker at 1, replication 2] warning: at 1 [ 1, 'a' ]
"
        );
        serde_json::from_str::<Value>(&outcome.succeeds()).unwrap();
    }
}

#[test]
fn printing_is_limited_and_cannot_steer_the_terminal() {
    let outcome =
        counting(r#"code: "console.log('\\x1b[2J\\n' + 'x'.repeat(600))""#, "duration: 1200").quisim("run model.qml");
    let lines: Vec<&str> = outcome.stderr.lines().collect();
    assert_eq!(lines[0], format!("[talker at 0] \u{fffd}[2J {}…", "x".repeat(495)));
    assert_eq!(lines[1000..], ["… and 200 more, past the limit of 1000 lines"]);
}

#[test]
fn what_was_printed_before_an_error_is_shown_before_it() {
    let outcome = counting(r#"code: "console.log('last words'); null.x""#, "duration: 5").quisim("run model.qml");
    outcome.exits(1, &["TypeError"]);
    assert!(outcome.stderr.starts_with("[talker at 0] last words\n"), "{}", outcome.stderr);
}

/// What two contexts, an Explorer and the last run have drawn.
fn draws(steering: &str, arguments: &str) -> Vec<f64> {
    let model = Folder::with_model(format!(
        r#"Explorer {{ id: search; numMeasures: 2; code: "do M = [Math.random(), UNIF(0, 1)]; while (yield)" }}
           Function {{ id: one; numMeasures: 2; context: "const u = Math.random()"; init: "M = [u, Math.random()]"; code: "" }}
           Function {{ id: two; context: "const u = EXPO(1)"; code: "M[0] = u" }}
           Number {{ id: seven; value: 7 }}
           Wire {{ from: seven.measureValue; to: one.parameters[0] }} Wire {{ from: seven.measureValue; to: two.parameters[0] }}
           Steering {{ id: steering; duration: 1; editions: 2; replications: 5; {steering}"#
    ));
    let json = model.quisim(&format!("run model.qml --format json {arguments}")).succeeds();
    let json: Value = serde_json::from_str(&json).unwrap();
    let measures = |edition: usize, id: &str| {
        let measures = json["editions"][edition]["blocks"][id]["measures"].as_object().unwrap();
        measures.values().map(|value| value.as_f64().unwrap()).collect::<Vec<_>>()
    };
    [measures(0, "search"), measures(1, "one"), measures(1, "two")].concat()
}

#[test]
fn draws_outside_the_runs_follow_the_seed() {
    let seeded = draws("seed: 7 }", "--threads 1");
    assert_eq!(seeded, draws("seed: 7 }", "--threads 4"));
    assert_eq!(seeded, draws("seed: 8 }", "--seed 7"));
    assert_eq!(seeded, draws("} Wire { from: seven.measureValue; to: steering.parameterSeed }", ""));
    let mut all = [seeded, draws("seed: 8 }", ""), draws("seed: 7 }", "--reseed 1")].concat();
    all.sort_by(f64::total_cmp);
    all.dedup();
    assert_eq!(all.len(), 15, "some draws are shared");
}

#[test]
fn texts_and_lists_that_nothing_holds_are_freed() {
    for code in ["M[0] = P[0] + 'x'.repeat(100000)", "M[0] = [P[0], 'x'.repeat(100000)]"] {
        for steering in ["duration: 600", "duration: 0.5; replications: 600"] {
            let function = format!(r#"code: "P[0] = Math.random(); {code}""#);
            counting(&function, steering).quisim("run model.qml --max-memory 40 --threads 1").succeeds();
        }
    }
}

#[test]
fn a_list_grows_alike_however_the_code_is_worded() {
    let collect = |code: &str| {
        let model = counting(
            &format!(
                r#"code: "M[0] = P[0]" }} Aggregate {{ id: all; init: [7]; code: "{code}" }}
                   Wire {{ from: talker.measures[0]; to: all.parameterValue"#
            ),
            "duration: 4; replications: 2",
        );
        let json: Value = serde_json::from_str(&model.quisim("run model.qml --format json").succeeds()).unwrap();
        json["editions"][0]["blocks"]["all"]["measures"]["measureAggregate"].to_string().replace(".0", "")
    };
    for code in ["if (V != 1) A.push([A.push(V), 'x'])", "if (V != 1) A = [...A, V, [A.length + 1, 'x']]"] {
        assert_eq!(collect(code), r#"[7,0,[2,"x"],2,[4,"x"],3,[6,"x"]]"#);
    }
}

#[test]
fn a_profile_quotes_the_code_that_is_slow_and_leaves_the_results_alone() {
    let model = counting(r#"code: "M[0] = P[0].toFixed(1)""#, "duration: 4; seed: 1");
    let profiled = model.quisim("run model.qml --format json --profile");
    profiled.exits(0, &["talker", "`P[0].toFixed(1)`", "The run took"]);
    assert_eq!(profiled.succeeds(), model.quisim("run model.qml --format json").succeeds());
}
