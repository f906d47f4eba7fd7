//! The warm-up, runs that are too short, and how often intervals cover the true value.

use quisim_core::results::precision::Precision;
use quisim_core::{Model, Options};
use serde_json::Value;

use crate::program::{Folder, assert_has};

/// M/M/1 with a mean service of 10. The long-run wait is 10 * load / (1 - load).
fn queue(load: f64, steering: &str, more: &str) -> String {
    format!(
        "RandomExponential {{ id: gap; mean: {} }} RandomExponential {{ id: work; mean: 10 }}
        Arrive {{ id: door }} Queue {{ id: line }} Perform {{ id: desk }} Leave {{ id: exit }}
        Statistics {{ id: wait }} Steering {{ id: steering; seed: 1; {steering} }}
        Pipe {{ from: door.outlet; to: line.inlet }} Pipe {{ from: line.outlet; to: desk.inlet }}
        Pipe {{ from: desk.outlet; to: exit.inlet }}
        Wire {{ from: gap.measureRandomVariate; to: door.parameterDuration }}
        Wire {{ from: work.measureRandomVariate; to: desk.parameterDuration }}
        Wire {{ from: line.measureWait; to: wait.parameters[0] }} {more}",
        10.0 / load
    )
}

/// One entity for each unit of time, which stays for 300: the belt is full from then on.
fn belt(steering: &str, more: &str) -> String {
    format!(
        "Arrive {{ id: door; duration: 1 }} Meter {{ id: gate }} Perform {{ id: belt; capacity: Infinity; duration: 300 }}
        Leave {{ id: exit }} Statistics {{ id: load; timeAverage: true }} Statistics {{ id: output; cumulative: true }}
        Steering {{ id: steering; duration: 1000; warmup: 'auto'; seed: 1; {steering} }}
        Pipe {{ from: door.outlet; to: gate.inlet }} Pipe {{ from: gate.outlet; to: belt.inlet }}
        Pipe {{ from: belt.outlet; to: exit.inlet }}
        Wire {{ from: belt.measureLoad; to: load.parameters[0] }}
        Wire {{ from: exit.measureNumPassed; to: output.parameters[0] }} {more}"
    )
}

fn json(folder: &Folder, options: &str) -> Value {
    serde_json::from_str(&folder.quisim(format!("run model.qml --format json {options}").trim()).stdout).unwrap()
}

fn edition(folder: &Folder, options: &str) -> Value {
    json(folder, options)["editions"][0].take()
}

fn mean(edition: &Value, block: &str) -> f64 {
    edition["blocks"][block]["inputs"][0]["mean"].as_f64().unwrap()
}

#[test]
fn one_warm_up_gives_one_wait_in_every_kind_of_report() {
    let more = "Statistics { id: counted; timeWidths: false } SummaryStatistics { id: summary }
        Statistics { id: own; warmupWidth: 0 } Wire { from: line.measureWait; to: own.parameters[0] }
        Wire { from: line.measureWait; to: counted.parameters[0] }
        Wire { from: line.measureWait; to: summary.parameterValue }";
    let folder = Folder::with_model(queue(0.8, "duration: 2000; warmup: 700; replications: 3", more));
    let [written, overruled] = ["--overview", "--warmup 0"].map(|options| edition(&folder, options));
    for edition in [&written, &overruled] {
        let wait = edition["overview"]["blocks"]["line"]["wait"]["mean"].as_f64().unwrap();
        for block in ["wait", "counted", "summary"] {
            assert!((mean(edition, block) - wait).abs() < 1e-9, "{block}: {edition}");
        }
    }
    assert_ne!(mean(&written, "wait"), mean(&overruled, "wait"));
    assert_eq!(mean(&written, "own"), mean(&overruled, "wait"));
    assert_has(&folder.quisim("run model.qml").succeeds(), &["before time 700", "own goes by its own warm-up of 0"]);
    folder.quisim("run model.qml --warmup soon").exits(2, &["or auto"]);
    folder.quisim("run model.qml --set steering.warmup=-1").exits(2, &["from 0 up, a formula in quotes, or \"auto\""]);
}

#[test]
fn auto_finds_the_end_of_a_climb_and_keeps_counts_to_the_duration() {
    let folder = Folder::with_model(belt("", ""));
    let edition = edition(&folder, "");
    assert!((290.0..=320.0).contains(&edition["warmup"].as_f64().unwrap()), "{edition}");
    assert_eq!((&edition["unsettled"], mean(&edition, "load").round()), (&false.into(), 300.0));
    assert!((mean(&edition, "output") - 1000.0).abs() < 2.0, "{edition}");
    assert_has(&folder.quisim("run model.qml").succeeds(), &["found in pilot runs", "scaled to a duration of 1000"]);
}

#[test]
fn a_time_that_an_assign_stamps_steers_only_the_blocks_that_act_on_it() {
    let output = |code: &str, duration: &str| {
        let more = format!(
            "Arrive {{ id: side; duration: 10 }} Assign {{ id: stamp; code: '{code}' }} Variable {{ id: latest }}
            Perform {{ id: desk; capacity: Infinity; duration: '{duration}' }} Leave {{ id: away }}
            Tally {{ id: taken; value: 'TIME - entity.came' }}
            Pipe {{ from: side.outlet; to: stamp.inlet }} Pipe {{ from: stamp.outlet; to: desk.inlet }}
            Pipe {{ from: desk.outlet; to: taken.inlet }} Pipe {{ from: taken.outlet; to: away.inlet }}"
        );
        Folder::with_model(belt("", &more)).quisim("run model.qml").succeeds()
    };
    assert_has(&output("entity.came = TIME", "2 + 3"), &["found in pilot runs"]);
    assert_has(&output("entity.came = TIME", "entity.came / 100"), &["the clock steers desk"]);
    assert_has(&output("entity.came = latest = TIME", "latest / 100"), &["the clock steers desk"]);
}

#[test]
fn auto_cuts_nothing_where_there_is_no_long_run_and_says_why() {
    let steered = |code: &str, target: &str| {
        format!(
            "Function {{ id: f; numParameters: 0; code: 'M[0] = {code}' }} Wire {{ from: f.measures[0]; to: {target} }}"
        )
    };
    let cases = [
        (steered("1 + STEP(1, 500)", "door.parameterDuration"), "", "the clock steers door"),
        (steered("TIME < 500 ? 300 : 100", "belt.parameterDuration"), "", "the clock steers belt"),
        (String::new(), "--set gate.capacity=600", "the arrivals are limited"),
        (String::new(), "--set door.limit=998", "the arrivals are limited"),
        (String::new(), "--set door.rate=1+STEP(1,500)", "the clock steers door"),
        (
            "Function { id: f; code: 'M[0] = P[0] < 50' } Wire { from: exit.measureNumPassed; to: f.parameters[0] }
            Wire { from: f.measures[0]; to: steering.parameterActive }"
                .to_owned(),
            "",
            "by a rule of its own",
        ),
    ];
    for (more, options, reason) in cases {
        let folder = Folder::with_model(belt("", &more));
        let edition = edition(&folder, options);
        assert_eq!(edition["warmup"], 0, "{reason}");
        assert_has(edition["noWarmupBecause"].as_str().unwrap(), &[reason]);
        assert_has(&folder.quisim(format!("run model.qml {options}").trim()).stdout, &["cuts nothing", reason]);
    }
    let only_shown = "Chart { id: c } Wire { from: steering.measureCurrentVirtualTime; to: c.parameters[0] }";
    assert_ne!(edition(&Folder::with_model(belt("", only_shown)), "")["warmup"], 0);
}

#[test]
fn the_figures_of_runs_too_short_to_settle_are_marked_everywhere() {
    let folder = Folder::with_model(queue(0.95, "duration: 3000; warmup: 'auto'; replications: 5", ""));
    let run = folder.quisim("run model.qml --overview --report page.html --out tables");
    run.exits(0, &["too short to settle", "raise the duration"]);
    assert_eq!(run.stdout.lines().filter(|line| line.contains(" wait ") && line.contains("(unsettled)")).count(), 3);
    assert_has(&folder.read("page.html"), &["(unsettled)", "too short to settle"]);
    assert_has(&folder.read("tables/wait.csv"), &[",unsettled", ",true"]);
    assert_has(&folder.read("tables/overview.csv"), &[",unsettled", ",true"]);
    let edition = edition(&folder, "--overview");
    assert_eq!(edition["blocks"]["wait"]["inputs"][0]["unsettled"], true);
    assert_eq!(edition["overview"]["blocks"]["line"]["wait"]["unsettled"], true);
    assert_has(&folder.quisim("compare model.qml model.qml").stdout, &["(unsettled)"]);
    let sweep = "sweep model.qml --vary work.mean=1,10 --format csv";
    let whole = folder.quisim(sweep).stdout;
    assert_has(&whole, &[",false", ",true"]);
    folder.write("shard.csv", folder.quisim(&format!("{sweep} --shard 1/1")).stdout);
    assert_eq!(folder.quisim("merge shard.csv --format csv").stdout, whole);
}

#[test]
fn a_precision_lengthens_the_runs_on_any_number_of_threads() {
    let folder = Folder::with_model(queue(0.6, "duration: 300; warmup: 'auto'", ""));
    let [one, three] = [1, 3].map(|threads| json(&folder, &format!("--precision 10% --threads {threads}")));
    assert_eq!(one, three);
    let edition = &one["editions"][0];
    let duration = edition["duration"].as_f64().unwrap();
    assert!(duration >= 4800.0 && one["precision"]["reached"] == true, "{one}");
    assert!((mean(edition, "wait") - 15.0).abs() < 2.5, "{one}");
    assert_has(&folder.quisim("run model.qml --precision 10%").succeeds(), &[&format!("of 300 to {duration}")]);
    let as_written = folder.quisim("run model.qml --precision 50% --warmup 0").succeeds();
    assert!(as_written.contains("one period from empty") && !as_written.contains("lengthened"), "{as_written}");
}

#[test]
fn a_precision_is_not_claimed_for_a_model_that_never_settles() {
    let folder = Folder::with_model(queue(3.0, "duration: 1000; warmup: 'auto'", ""));
    let run = folder.quisim("run model.qml --precision 5% --max-entities 1000");
    run.exits(0, &["may never settle"]);
    assert_has(&run.stdout, &["was not reached", "(unsettled)"]);
}

#[test]
fn the_result_says_how_correlated_values_were_pooled() {
    let more = "SummaryStatistics { id: waits } Wire { from: line.measureWait; to: waits.parameterValue }
        SummaryStatistics { id: rising } Wire { from: exit.measureNumPassed; to: rising.parameterValue }";
    let folder = Folder::with_model(queue(0.5, "duration: 40000", more));
    let blocks = &edition(&folder, "")["blocks"];
    assert!((10..200).contains(&blocks["waits"]["inputs"][0]["pooledBatches"].as_u64().unwrap()), "{blocks}");
    assert_eq!(blocks["rising"]["measures"]["measureHalfWidth"], Value::Null);
    assert_has(&folder.quisim("run model.qml").stdout, &["its interval pools into", "rising[0] has no interval"]);
}

/// Of seeds 1 to 300, the share whose interval for the first input of `block` covers `exact`.
fn coverage(text: &str, precision: Option<Precision>, block: &str, exact: f64) -> f64 {
    let (model, mut options) = (Model::load(text).unwrap(), Options::default());
    options.precision = precision;
    let covers = |seed: &u64| {
        options.seed = Some(*seed);
        let outcome = model.run(&options).unwrap();
        let result = outcome.editions[0].blocks.iter().find(|result| result.id == block).unwrap();
        let (_, estimate) = result.view.as_ref().unwrap().estimates()[0];
        (estimate.mean - exact).abs() <= estimate.half_width
    };
    let share = (1..=300).filter(covers).count() as f64 / 300.0;
    println!("{block} covers {exact} for {:.1}% of the seeds", 100.0 * share);
    share
}

#[test]
#[ignore = "slow: see tests/README.md"]
fn slow_coverage_of_the_mm1_example() {
    assert!(coverage(include_str!("../examples/mm1.qml"), None, "wait", 400.0) >= 0.92);
}

/// With 300 seeds, a true 95% shows as 92% to 98%.
#[test]
#[ignore = "slow: see tests/README.md"]
fn slow_coverage_near_full_load_with_a_precision() {
    let text = queue(0.95, "duration: 10000; warmup: 'auto'", "");
    assert!((0.92..=0.98).contains(&coverage(&text, Some(Precision::Percent(5.0)), "wait", 190.0)));
}

#[test]
#[ignore = "slow: see tests/README.md"]
fn slow_coverage_of_the_pooled_waits_of_one_run() {
    let more = "SummaryStatistics { id: waits } Wire { from: line.measureWait; to: waits.parameterValue }";
    assert!(coverage(&queue(0.8, "duration: 500000; warmup: 2000", more), None, "waits", 40.0) >= 0.9);
}
