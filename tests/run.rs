//! `quisim run`: its options and its output.

use serde_json::{Value, json};

use crate::program::{Folder, assert_has};

/// Traced: the customers of times 0, 10 and 20 wait 0, 13 and 26; three are still there at 50.
pub const BANK: &str = "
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

#[test]
fn a_model_without_statistics_gets_an_overview() {
    let text: Vec<&str> = BANK.lines().filter(|line| !line.contains("wait")).collect();
    let folder = Folder::with_model(text.join("\n"));
    let table = single_spaced(&folder.quisim("run model.qml --out . --report run.html").succeeds());
    assert_has(&table, &["wait 13 ± 0", "teller load 1", "working 100%", "The bottleneck is teller."]);
    assert_has(&folder.read("overview.csv"), &["ed,block,figure,mean,halfWidth,replications", "0,line,wait,13,0,2"]);
    assert_has(&folder.read("run.html"), &["Overview", "The bottleneck is teller."]);
    assert_eq!(json_of(&folder, "")["editions"][0].get("overview"), None);
}

#[test]
fn the_overview_takes_a_warm_up_and_a_time_to_serve_within() {
    let folder = Folder::with_model(BANK);
    assert!(!folder.quisim("run model.qml").succeeds().contains("bottleneck"));
    let line = |options| json_of(&folder, options)["editions"][0]["overview"]["blocks"]["line"].clone();
    assert_eq!(line("--overview")["servedWithin"]["mean"], 1.0 / 3.0);
    assert_eq!(line("--served-within 15")["servedWithin"]["mean"], 2.0 / 3.0);
    assert_eq!(line("--warmup 5")["wait"]["mean"], 19.5);
    folder.quisim("run model.qml --warmup 99").exits(0, &["no data after the warm-up of 99"]);
}

#[test]
fn a_trace_has_each_creation_hop_and_exit_of_each_run() {
    let folder = Folder::with_model(
        "Arrive { id: door; duration: 10 } Meter { id: gate } Perform { id: teller; duration: 2.5 } Leave { id: exit }
         Steering { duration: 5; replications: 2; editions: 2 }
         Pipe { from: door.outlet; to: gate.inlet }
         Pipe { from: gate.outlet; to: teller.inlet }
         Pipe { from: teller.outlet; to: exit.inlet }",
    );
    folder.quisim("run model.qml --trace trace.csv --csv-style semicolon").succeeds();
    let moves = ["0;1;;door", "0;1;door;gate", "0;1;gate;teller", "2,5;1;teller;exit", "2,5;1;exit;"];
    let rows = ["0;0", "0;1", "1;0", "1;1"].map(|run| moves.map(|row| format!("{run};{row}\n")).concat());
    assert_eq!(folder.read("trace.csv"), format!("ed;rep;time;entity;from;to\n{}", rows.concat()));
    folder.quisim("run model.qml --trace model.qml").exits(2, &[".csv"]);
}

#[test]
fn a_trace_changes_no_result() {
    let folder = random_bank(0);
    assert_eq!(json_of(&folder, "--trace trace.csv"), json_of(&folder, ""));
}

#[test]
fn every_csv_can_have_semicolons() {
    let folder = Folder::with_model(BANK.replace("23", "23.5"));
    folder.quisim("run model.qml --out . --csv-style semicolon").succeeds();
    assert_has(&folder.read("waits.csv"), &["0;1;0;23,5;13,5\n"]);
    folder.write("part.csv", folder.quisim("sweep model.qml --vary teller.capacity=1 --shard 1/1").succeeds());
    for command in ["run model.qml", "sweep model.qml --vary teller.capacity=1", "merge part.csv"] {
        assert_has(&folder.quisim(&format!("{command} --format csv --csv-style semicolon")).succeeds(), &[";13,5;0"]);
    }
}

#[test]
fn one_table_goes_on_past_models_that_fail_hang_or_eat_memory() {
    let folder = Folder::with_model(BANK);
    folder.write("=warned.qml", format!("{BANK} Queue {{ id: idle; evictExcess: true }}"));
    folder.write("broken.qml", "Qeue {}");
    folder.write("endless.qml", BANK.replace("replications: 2", "replications: 1e12").replace("23", "1"));
    folder.write("greedy.qml", "Function { id: hog; init: 'new Float64Array(1e8)' }");
    let outcome =
        folder.quisim("run broken.qml endless.qml greedy.qml absent.qml =warned.qml model.qml --format csv --timeout 2 --max-memory 500");
    outcome.exits(1, &["broken.qml:1:1"]);
    let rows: Vec<&str> = outcome.stdout.lines().collect();
    assert_eq!(rows[0], "file,status,error,warnings,ed,block,figure,value,halfWidth");
    assert_has(rows[1], &["broken.qml,error,", "line 1: ", "Qeue"]);
    assert_has(rows[2], &["endless.qml,timeout,", "2 seconds"]);
    assert_has(rows[3], &["greedy.qml,error,", "hog", "500 MB"]);
    assert_has(rows[4], &["absent.qml,error,", "cannot read"]);
    assert_has(rows[5], &["'=warned.qml,ok,,", "idle", ",13,0"]);
    assert_has(rows[6], &["model.qml,ok,,", ",0,wait,line wait,13,0"]);
    assert_eq!(rows.len(), 7);
}

#[test]
fn several_models_can_be_read_in_one_table_but_share_no_files() {
    let folder = Folder::with_model(BANK);
    let table = single_spaced(&folder.quisim("run model.qml model.qml --set teller.duration=24").succeeds());
    assert_eq!(table.matches("model.qml ok").count(), 2, "{table}");
    assert_has(&table, &["wait line wait 14 0"]);
    for option in ["--out results", "--report run.html", "--trace trace.csv"] {
        folder.quisim(&format!("run model.qml model.qml {option}")).exits(2, &["by itself"]);
    }
}

#[test]
fn no_output_replaces_the_data_of_a_table() {
    let folder = Folder::with_model(format!("{BANK} Table {{ id: plan; file: 'waits.csv' }}"));
    folder.write("waits.csv", "time,staff\n0,1\n");
    for option in ["--out .", "--trace ./waits.csv"] {
        folder.quisim(&format!("run model.qml {option}")).exits(1, &["waits.csv", "the Table plan reads"]);
    }
    assert_eq!(folder.read("waits.csv"), "time,staff\n0,1\n");
}
