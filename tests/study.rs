//! Theory, sweeps, comparisons and fits on the command line.

use serde_json::{Value, json};

use crate::program::{Folder, assert_has};

fn example(name: &str) -> Folder {
    Folder::with_model(Folder::new().quisim(&format!("examples {name}")).succeeds())
}

/// The M/M/1 example with few and short runs from empty.
fn short_mm1() -> Folder {
    let (long, short) = ("duration: 1000000; warmup: \"auto\"; replications: 20", "duration: 100000; replications: 10");
    Folder::with_model(include_str!("../examples/mm1.qml").replace(long, short))
}

fn json_of(folder: &Folder, line: &str) -> Value {
    serde_json::from_str(&folder.quisim(&format!("{line} --format json")).succeeds()).unwrap()
}

#[test]
fn theory_gives_only_what_is_exact_and_says_what_is_not() {
    let folder = short_mm1();
    let blocks = json!({
        "line": { "measureLoad": 3.2, "measureWait": 400 },
        "teller": { "measureLoad": 0.8 },
        "exit": { "measureSojourn": 500 },
    });
    assert_eq!(json_of(&folder, "theory model.qml"), json!({ "blocks": blocks }));
    assert_eq!(json_of(&folder, "theory model.qml --set service.upper=200"), json!({ "blocks": {} }));
    assert_has(&folder.quisim("theory model.qml --set service.upper=200").succeeds(), &["Allen-Cunneen", "truncated"]);
    folder.quisim("theory model.qml --set gap.mean=80").exits(0, &["teller has a load of 1.25"]);
}

#[test]
fn a_run_is_checked_against_theory_observation_and_precision() {
    let folder = short_mm1();
    let line = "run model.qml --duration 1000 --precision 20% --observed wait[0]=400";
    let words = ["400, missed", "warm-up", "Significant at 5%: the model is lower", "reached the precision of 20%"];
    assert_has(&folder.quisim(line).succeeds(), &words);
    let result = json_of(&folder, line);
    assert!(result["editions"][0]["replications"].as_u64() > Some(10));
    let flags =
        [&result["theory"][0]["covered"], &result["observed"][0]["significant"], &result["precision"]["reached"]];
    assert_eq!(flags, [false, true, true]);
    folder.quisim("run model.qml --observed wiat[0]=1").exits(2, &["did you mean wait"]);
    folder.quisim("run model.qml --precision 0").exits(2, &["such as 1%"]);
}

#[test]
fn a_sweep_gives_the_published_throughputs_of_the_production_line() {
    let published = [
        (84.7, 7.20),
        (89.3, 6.72),
        (95.2, 4.92),
        (107.2, 8.16),
        (116.9, 8.06),
        (120.8, 5.82),
        (121.6, 6.02),
        (121.1, 7.10),
    ];
    let line = "sweep model.qml --vary sawTime.mean=120:50:10 --replications 50 --format csv";
    let table = example("production-line").quisim(line).succeeds();
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(rows[0], ["sawTime.mean", "block", "input", "mean", "halfWidth", "replications", "figure"]);
    assert_eq!(rows.len(), 1 + published.len());
    for (row, (mean, half_width)) in rows[1..].iter().zip(published) {
        assert!((row[3].parse::<f64>().unwrap() - mean).abs() < half_width, "{row:?}");
    }
}

#[test]
fn merged_shards_are_the_whole_sweep() {
    let folder = short_mm1();
    let sweep = "sweep model.qml --vary teller.capacity=1,2 --vary gap.mean=125:150:12.5 --duration 2000";
    for number in 1..=4 {
        folder.write(&format!("{number}.csv"), folder.quisim(&format!("{sweep} --shard {number}/4")).succeeds());
    }
    let whole = folder.quisim(&format!("{sweep} --format csv --threads 1")).succeeds();
    assert_eq!(folder.quisim("merge 3.csv 1.csv 4.csv 2.csv").succeeds(), whole);
    folder.quisim("merge 1.csv 2.csv 4.csv").exits(1, &["missing shard 3/4"]);
    folder.write("model.qml", folder.read("model.qml").replace("seed: 88", ""));
    folder.quisim(&format!("{sweep} --shard 1/4")).exits(2, &["fixed seed"]);
}

#[test]
fn two_models_are_compared_on_common_random_numbers() {
    let folder = short_mm1();
    let model = folder.read("model.qml");
    folder.write("same.qml", model.replace("seed: 88", "seed: 5").replace("replications: 10", "replications: 4"));
    assert_has(
        &folder.quisim("compare model.qml same.qml --duration 5000").succeeds(),
        &["No difference", "replications: 10"],
    );
    folder.write("faster.qml", model.replace("mean: 100", "mean: 60"));
    let wait = &json_of(&folder, "compare model.qml faster.qml --duration 20000")["differences"][0];
    assert!(
        wait["block"] == "wait" && wait["significant"] == true && wait["difference"].as_f64() < Some(0.0),
        "{wait}"
    );
}

#[test]
fn a_fit_prints_a_block_that_loads() {
    let folder = Folder::new();
    folder.write(
        "data.csv",
        "Counter 2\n\narrival;service\n08:00:00;4,5\n08:01:00;2\n08:01:10;7\n08:03:00;3,5\n08:03:20;3\n",
    );
    folder.quisim("fit data.csv").exits(1, &["--column", "arrival"]);
    let fits = json_of(&folder, "fit data.csv --column arrival");
    let exponential = fits["fits"].as_array().unwrap().iter().find(|fit| fit["block"] == "RandomExponential");
    assert_eq!([&fits["n"], &exponential.unwrap()["attributes"]], [&json!(4), &json!({ "mean": 50 })]);
    let printed = folder.quisim("fit data.csv --column service");
    printed.exits(0, &["too few"]);
    folder.write("model.qml", printed.stdout.lines().last().unwrap());
    folder.quisim("check model.qml").succeeds();
}

#[test]
fn a_sweep_warns_of_overload_and_of_a_setting_that_it_overrules() {
    let outcome = short_mm1().quisim("sweep model.qml --vary gap.mean=125,100,80 --set gap.mean=9 --duration 500");
    outcome.exits(0, &["with gap.mean=100 (and 1 more): teller has a load of 1 or more", "as --vary wins"]);
}

#[test]
fn a_comparison_warns_of_overload_and_of_unlike_things() {
    let folder = short_mm1();
    let model = folder.read("model.qml");
    for (old, new, warning) in [
        ("mean: 100", "mean: 150", "teller has a load of 1.2"),
        ("line.measureWait", "exit.measureSojourn", "in wait[0], exit sojourn is compared with line wait"),
        ("id: wait", "id: wait; quantile: 0.9", "compute different figures"),
        ("duration: 100000", "duration: 500", "runs of length 500 are compared with"),
    ] {
        folder.write("other.qml", model.replacen(old, new, 1));
        folder.quisim("compare model.qml other.qml").exits(0, &[warning]);
    }
    assert_eq!(folder.quisim("compare model.qml model.qml --set gap.seed=1").stderr, "");
}
