//! Warnings that take a run, and where they are shown.

use serde_json::Value;

use crate::program::{Folder, assert_has};

/// One line and one server, with the code that gives the gaps and the service times.
fn station(gap: &str, service: &str, steering: &str) -> String {
    format!(
        "Function {{ id: gap; numParameters: 0; init: 'n = 0'; code: 'M[0] = {gap}' }}
        Function {{ id: service; numParameters: 0; code: 'M[0] = {service}' }}
        Arrive {{ id: door }} Queue {{ id: line }} Perform {{ id: desk }} Leave {{ id: exit }}
        Statistics {{ id: wait }} Steering {{ id: steering; seed: 1; {steering} }}
        Pipe {{ from: door.outlet; to: line.inlet }} Pipe {{ from: line.outlet; to: desk.inlet }}
        Pipe {{ from: desk.outlet; to: exit.inlet }} Wire {{ from: line.measureWait; to: wait.parameters[0] }}
        Wire {{ from: gap.measures[0]; to: door.parameterDuration }}
        Wire {{ from: service.measures[0]; to: desk.parameterDuration }}\n"
    )
}

fn warnings(model: &str) -> String {
    let outcome = Folder::with_model(model).quisim("run model.qml");
    outcome.exits(0, &[]);
    outcome.stderr
}

#[test]
fn a_growing_line_is_recognised_whatever_feeds_it() {
    for (gap, service, steering) in [
        ("EXPO(10)", "EXPO(12)", "duration: 100000"),
        ("EXPO(10)", "EXPO(10.5)", "duration: 100000; replications: 10"),
        ("10", "20", "duration: 1000"),
        ("++n % 10 ? 0 : 100", "UNIF(10, 14)", "duration: 50000"),
        ("EXPO(TIME % 1440 < 480 ? 4 : 40)", "EXPO(13)", "duration: 144000"),
    ] {
        assert_has(&warnings(&station(gap, service, steering)), &["line grows without end"]);
    }
}

#[test]
fn a_line_that_settles_drains_fills_up_or_meets_a_late_rush_does_not_grow() {
    let runs = "duration: 20000; replications: 10";
    for model in [
        station("EXPO(10)", "EXPO(9.5)", runs),
        station("EXPO(10)", "EXPO(9)", "duration: 2000; replications: 20"),
        station("++n < 3000 ? 0 : EXPO(100)", "EXPO(10)", runs),
        station("EXPO(TIME < 18000 ? 20 : 5)", "EXPO(10)", runs),
        station("EXPO(10)", "EXPO(20)", runs).replace("id: line", "id: line; capacity: 50"),
        station("EXPO(10)", "1e6", runs).replace("id: desk", "id: desk; capacity: Infinity"),
    ] {
        assert_eq!(warnings(&model), "", "{model}");
    }
}

#[test]
fn an_overload_that_theory_knows_is_told_once() {
    let model = station("10", "20", "duration: 1000");
    let model = model.lines().take(6).collect::<String>().replace("id: door", "id: door; duration: 10");
    let said = warnings(&model.replace("id: desk", "id: desk; duration: 20"));
    assert_has(&said, &["desk has a load of 2"]);
    assert_eq!(said.matches("line grows without end").count(), 1, "{said}");
}

#[test]
fn a_negative_draw_is_noticed_in_any_code() {
    let said = warnings(&station("10", "1 + 2 * NORM(1, 2)", "duration: 1000"));
    assert_has(&said, &["service can draw a negative duration for desk"]);
    assert_eq!(warnings(&station("10", "NORM(5, 5)", "duration: 1000")).matches("negative duration").count(), 1);
    assert_eq!(warnings(&station("10", "MAX(0, NORM(3, 3))", "duration: 1000")), "");
    assert_eq!(warnings(&station("10", "5 - TIME", "duration: 1000")), "");
}

#[test]
fn an_infinite_gap_is_warned_of_if_it_would_be_finite_later() {
    let said = |gap: &str, context: &str| {
        warnings(&station(gap, "5", "duration: 1000").replace("id: gap;", &format!("id: gap; context: '{context}';")))
    };
    for (gap, context) in [
        ("TIME % 200 < 100 ? 10 : Infinity", ""),
        ("1 / rates.at(TIME / 400)", "rates = [0.1, 0, 0.1]"),
        (r#"NR("desk") ? Infinity : 10"#, ""),
    ] {
        assert_has(&said(gap, context), &["door reads an infinite gap"]);
    }
    for (gap, context) in [
        ("TIME < 480 ? 10 : Infinity", ""),
        ("++n < 5 ? 10 : Infinity", ""),
        ("gaps.pop() ?? Infinity", "gaps = [9, 7]"),
    ] {
        assert_eq!(said(gap, context), "", "{gap}");
    }
}

#[test]
fn terminal_json_and_page_have_the_same_warnings() {
    let model = station("10", "20", "duration: 1000") + "Wire { from: exit.measureNumPassed; to: n.parameters[0] }";
    let folder = Folder::with_model(model + " Statistics { id: n }");
    let terminal = folder.quisim("run model.qml --report page.html");
    let json: Value = serde_json::from_str(&folder.quisim("run model.qml --format json").succeeds()).unwrap();
    let (page, warnings) = (folder.read("page.html"), json["warnings"].as_array().unwrap());
    assert_eq!(warnings.iter().map(|warning| &warning["line"]).collect::<Vec<_>>(), [9, 3]);
    for message in warnings.iter().map(|warning| warning["message"].as_str().unwrap()) {
        assert_eq!([&terminal.stderr, &page].map(|text| text.matches(message).count()), [1, 1], "{message}");
    }
    // 100 have come, and the services that ended at 20 to 980 are 49.
    assert_eq!(json["editions"][0]["entitiesInside"], 51);
    for text in [&terminal.stdout, &page] {
        assert_has(text, &["Still inside at the end: 51 entities"]);
    }
}

#[test]
fn a_run_that_active_ended_says_so_and_advises_no_replications() {
    let folder = Folder::with_model(
        station("10", "5", "duration: 1000; replications: 10")
            + "Function { id: goOn; code: 'M[0] = P[0] < 3' } Wire { from: exit.measureNumPassed; to: goOn.parameters[0] }
            Wire { from: goOn.measures[0]; to: steering.parameterActive }",
    );
    let outcome = folder.quisim("run model.qml --overview --report page.html");
    outcome.exits(0, &["ended the experiment in replication 0 of 0–9"]);
    for text in [&outcome.stdout, &folder.read("page.html")] {
        assert_has(text, &["active ended the experiment at time 25 "]);
        assert!(!text.contains("--replications"), "{text}");
    }
    assert_has(&folder.quisim("run model.qml --format json").succeeds(), &["\"stoppedAt\":25,"]);
    let swept = folder.quisim("sweep model.qml --vary desk.capacity=1,2").stdout;
    assert!(swept.contains("active ended the experiment") && !swept.contains("--replications"), "{swept}");
}

#[test]
fn a_report_that_clears_says_so_when_it_is_exported() {
    let model = station("10", "5", "duration: 20; replications: 10")
        + "Report { id: log } Wire { from: line.measureWait; to: log.parameters[0] }";
    let folder = Folder::with_model(&model);
    assert_eq!(warnings(&model), "");
    folder.quisim("run model.qml --out . --report page.html").exits(0, &["log holds replication 9 of 0–9 only"]);
    assert_has(&folder.read("page.html"), &["replication 9 of 0–9 only", "<td>line wait</td>"]);
    let all = "run model.qml --out . --set log.clearBetweenReplications=false";
    assert_eq!(folder.quisim(all).stderr, "");
    folder.quisim(&format!("{all} --editions 3")).exits(0, &["log holds edition 2 of 0–2 only"]);
}

#[test]
fn a_comparison_names_the_blocks_that_share_the_global_stream() {
    let model = station("EXPO(10)", "EXPO(5)", "duration: 100");
    let compare = |model: &str| Folder::with_model(model).quisim("compare model.qml model.qml");
    compare(&model).exits(0, &["gap and service share one stream"]);
    assert_eq!(compare(&model.replace("id: gap", "id: gap; seed: 1")).stderr, "");
}
