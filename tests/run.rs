//! `quisim run`: its options and its output.

use serde_json::{Value, json};

use crate::program::{Folder, assert_has};

/// Traced: the customers of times 0, 10 and 20 wait 0, 13 and 26; three are still there at 50.
const BANK: &str = "
Arrive { id: door; duration: 10 }
Queue { id: line }
Perform { id: teller; duration: 23 }
Leave { id: exit }
Statistics { id: wait }
Report { id: waits }
Steering { id: steering; duration: 50; replications: 2; seed: 7 }
Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: teller.inlet }
Pipe { from: teller.outlet; to: exit.inlet }
Wire { from: line.measureWait; to: wait.parameters[0] }
Wire { from: line.measureWait; to: waits.parameters[0] }
";

fn random_bank(own_seed: u64) -> Folder {
    let gap = format!("RandomExponential {{ id: gap; mean: 5; seed: {own_seed} }}");
    Folder::with_model(format!("{BANK}{gap} Wire {{ from: gap.measureRandomVariate; to: door.parameterDuration }}"))
}

fn json_of(folder: &Folder, options: &str) -> Value {
    serde_json::from_str(&folder.quisim(&format!("run model.qml --format json {options}")).succeeds()).unwrap()
}

fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_table_names_each_input_with_its_mean_and_interval() {
    let table = single_spaced(&Folder::with_model(BANK).quisim("run model.qml").succeeds());
    assert_has(&table, &["wait line wait", " 13 ± 0 13 to 13 95%", "Seed 7, 2 replications", "6 entities (3 per run)"]);
}

#[test]
fn a_single_run_says_how_to_get_an_interval() {
    assert_has(&Folder::with_model(BANK).quisim("run model.qml --replications 1").succeeds(), &["--replications"]);
}

#[test]
fn a_replication_without_observations_is_warned_of() {
    let outcome = Folder::with_model(BANK).quisim("run model.qml --set teller.capacity=0");
    outcome.exits(0, &["warning", "wait", "observation"]);
}

#[test]
fn the_reported_seed_repeats_a_run_whatever_the_threads() {
    let folder = random_bank(0);
    folder.write("model.qml", folder.read("model.qml").replace("; seed: 7", ""));
    let first = json_of(&folder, "--replications 9 --threads 1");
    assert_eq!(json_of(&folder, &format!("--replications 9 --threads 3 --seed {}", first["seed"])), first);
}

#[test]
fn only_reseed_changes_a_block_with_its_own_seed() {
    let folder = random_bank(1000);
    let variate = |options| json_of(&folder, options)["editions"][0]["blocks"]["gap"].clone();
    assert_eq!(variate("--seed 5"), variate(""));
    assert_ne!(variate("--reseed 5"), variate(""));
    folder.quisim("run model.qml --seed 5").exits(0, &["warning", "--reseed"]);
}

#[test]
fn json_has_a_form_for_every_value() {
    let code = r#"M = [NaN, 1 / 0, -1 / 0, 0.1, 3, true, "\u001b\u009b"]"#;
    let folder = Folder::with_model(format!(
        "Number {{ id: n }} Function {{ id: f; numMeasures: 7; code: '{code}' }}
         Wire {{ from: n.measureValue; to: f.parameters[0] }}"
    ));
    assert!(!folder.quisim("run model.qml --format json").succeeds().trim_end().contains(char::is_control));
    let output = json_of(&folder, "");
    let values: Value =
        output["editions"][0]["blocks"]["f"]["measures"].as_object().unwrap().values().cloned().collect();
    assert_eq!(values, json!([null, "Infinity", "-Infinity", 0.1, 3, true, "\u{1b}\u{9b}"]));
}

#[test]
fn wrong_options_are_usage_errors() {
    let folder = Folder::with_model(BANK);
    for (options, word) in [
        ("--replications 0", "--replications"),
        ("--duration -1", "from 0 up"),
        ("--duration NaN", "from 0 up"),
        ("--threads 0", "--threads"),
        ("--set teller", "ID.ATTRIBUTE=VALUE"),
        ("--set teler.capacity=2", "teller"),
        ("--set teller.capacity=-1", "capacity"),
    ] {
        folder.quisim(&format!("run model.qml {options}")).exits(2, &[word]);
    }
    assert_eq!(folder.read("model.qml"), BANK);
}

#[test]
fn a_failed_run_points_at_its_block_and_prints_no_results() {
    let outcome = Folder::with_model(BANK).quisim("run model.qml --duration 1000 --max-entities 10");
    outcome.exits(1, &["--max-entities", "model.qml:"]);
    assert_eq!(outcome.stdout, "");
}

#[test]
fn out_writes_a_file_for_each_report_block() {
    let mut text = format!("{BANK} SummaryStatistics {{ id: overall }}");
    text += "Wire { from: wait.measures[0]; to: overall.parameterValue }";
    for kind in ["Chart", "Histogram", "EnsemblePlot"] {
        text += &format!("{kind} {{ id: my{kind} }} Wire {{ from: line.measureWait; to: my{kind}.parameters[0] }}");
    }
    let folder = Folder::with_model(text);
    folder.quisim("run model.qml --out new/results").succeeds();
    let file = |id: &str| folder.read(&format!("new/results/{id}.csv"));
    assert_eq!(file("waits"), "ed,rep,p,time,v\n0,1,0,0,0\n0,1,0,23,13\n0,1,0,46,26\n");
    for id in ["wait", "overall", "myChart", "myHistogram", "myEnsemblePlot"] {
        assert_has(&file(id), &["13"]);
    }
}

#[test]
fn out_fails_before_the_run_if_its_files_cannot_be_made() {
    let endless = "run model.qml --replications 1000000000000";
    Folder::with_model(BANK).quisim(&format!("{endless} --out model.qml")).exits(1, &["folder model.qml"]);
    let folder = Folder::with_model(format!("{BANK} Report {{ id: Waits }}"));
    folder.quisim(&format!("{endless} --out results")).exits(1, &["Waits", "letter case"]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_prints_what_has_finished() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let folder = Folder::with_model(format!("{BANK} Queue {{ evictExcess: true }}"));
    let mut command = folder.command(&["run", "model.qml", "--replications", "1000000000000"]);
    let stdout = std::fs::File::create(folder.path("stdout")).unwrap();
    let mut child = command.stdout(stdout).stderr(Stdio::piped()).spawn().unwrap();
    // The model's warning shows that the program is listening for Ctrl+C.
    BufReader::new(child.stderr.take().unwrap()).read_line(&mut String::new()).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(crate::program::wait(child), Some(130));
    assert_has(&folder.read("stdout"), &["Partial results"]);
}
