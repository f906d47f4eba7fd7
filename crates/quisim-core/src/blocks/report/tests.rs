use std::collections::HashMap;

use super::recalculate;
use crate::experiment::{Experiment, State};
use crate::io::table::CsvStyle;
use crate::results::{Budget, Outcome, Update, View};
use crate::testing::load;
use crate::{Model, Options};

/// The block `out` comes first and watches a queue's waits or its length. It is switched off for a while.
fn queue(block: &str, measure: &str, steering: &str) -> Model {
    let (type_name, attributes) = block.split_once(' ').unwrap_or((block, ""));
    let input = if type_name == "SummaryStatistics" { "parameterValue" } else { "parameters[0]" };
    load(&format!(
        r#"{type_name} {{ id: out; {attributes} }}
        RandomExponential {{ id: gap }} RandomExponential {{ id: work; mean: 0.9 }}
        Arrive {{ id: door }} Queue {{ id: line }} Perform {{ id: desk }} Leave {{ id: exit }}
        Function {{ id: gate; code: "M[0] = P[0] < 40 || P[0] > 60" }}
        Steering {{ seed: 3; {steering} }}
        Pipe {{ from: door.outlet; to: line.inlet }} Pipe {{ from: line.outlet; to: desk.inlet }}
        Pipe {{ from: desk.outlet; to: exit.inlet }}
        Wire {{ from: gap.measureRandomVariate; to: door.parameterDuration }}
        Wire {{ from: work.measureRandomVariate; to: desk.parameterDuration }}
        Wire {{ from: door.measureNumPassed; to: gate.parameters[0] }}
        Wire {{ from: gate.measures[0]; to: out.parameterActive }}
        Wire {{ from: line.{measure}; to: out.{input} }}"#
    ))
}

const THREE_RUNS: &str = "duration: 200; replications: 3";
const ALL_BLOCKS: [&str; 7] = [
    "Statistics numBatches: 300; timeAverage: true",
    "Statistics quantile: 0.5; warmupMSER: true",
    "SummaryStatistics quantile: 0.5",
    "Chart",
    "Histogram",
    "Report clearBetweenReplications: false",
    "EnsemblePlot",
];

fn keeping_raw() -> Options {
    Options { keep_raw: true, ..Options::default() }
}

fn view(outcome: &Outcome) -> &View {
    outcome.editions.last().unwrap().blocks[0].view.as_ref().unwrap()
}

fn csv(view: &View) -> String {
    view.table("out").csv(CsvStyle::Comma)
}

fn first_table(text: &str) -> String {
    load(text).run(&Options { keep_charts: true, ..Options::default() }).unwrap().tables()[0].csv(CsvStyle::Comma)
}

#[test]
fn a_recalculation_gives_what_a_new_run_would() {
    let changes: [(&str, &[&str]); 4] = [
        (
            "Statistics",
            &[
                "timeAverage: true; warmupWidth: 20; numBatches: 7; ar1Correction: true",
                "cumulative: true; batchWidth: 30; confidence: 0.2",
                "quantile: 0.9; timeAverage: true",
                "timeWidths: false; warmupWidth: 9; numBatches: 4",
                "warmupMSER: true",
                "warmupMSER: true; timeWidths: false; batchWidth: 25",
            ],
        ),
        ("SummaryStatistics", &["quantile: 0.25; confidence: 0.01; ar1Correction: true"]),
        ("Histogram", &["numBuckets: 3", "timeAverage: true"]),
        ("EnsemblePlot", &["timeAverage: true", "timeAverage: true; batchWidth: 9", "batchWidth: 4; ragged: false"]),
    ];
    for (type_name, settings) in changes {
        for steering in [THREE_RUNS, "duration: 400"] {
            let plain = queue(type_name, "measureLoad", steering);
            let original = plain.run(&keeping_raw()).unwrap();
            for attributes in settings {
                let changed = queue(&format!("{type_name} {attributes}"), "measureLoad", steering);
                let recalculated = recalculate(view(&original), &changed.diagram().blocks[0]).unwrap();
                assert_eq!(csv(&recalculated), csv(view(&changed.run(&Options::default()).unwrap())), "{attributes}");
                let undone = recalculate(&recalculated, &plain.diagram().blocks[0]).unwrap();
                assert_eq!(csv(&undone), csv(view(&original)), "{attributes}");
            }
        }
    }
}

#[test]
fn observations_are_not_kept_unless_something_reads_them() {
    let blocks = ["Statistics numBatches: 5", "Statistics quantile: 1", "SummaryStatistics", "Histogram", "Chart"];
    for block in blocks.into_iter().chain(["EnsemblePlot timeAverage: true", "Statistics warmupMSER: true"]) {
        let outcome = queue(block, "measureWait", THREE_RUNS).run(&Options::default()).unwrap();
        assert!(view(&outcome).recording().unwrap().all().all(|run| run.records() == 0), "{block}");
    }
}

#[test]
fn without_observations_only_the_interval_can_be_recalculated() {
    let outcome = queue("Statistics", "measureWait", THREE_RUNS).run(&Options::default()).unwrap();
    let changed_to = |block| recalculate(view(&outcome), &queue(block, "measureWait", "").diagram().blocks[0]);
    assert_ne!(csv(&changed_to("Statistics confidence: 0.5").unwrap()), csv(view(&outcome)));
    let refusal = changed_to("Statistics numBatches: 2").unwrap_err();
    assert_eq!(refusal, "out cannot be recalculated without a new run: the observations were not kept");
}

#[test]
fn past_the_budget_results_stay_the_same_and_a_changed_setting_needs_a_new_run() {
    const SPARE: usize = 500;
    for (block, changed) in [
        ("Statistics", "Statistics numBatches: 2"),
        ("Statistics timeWidths: false; numBatches: 3", "Statistics"),
        ("Statistics warmupMSER: true", "Statistics"),
        ("SummaryStatistics", "SummaryStatistics"),
        ("Histogram", "Histogram timeAverage: true"),
        ("EnsemblePlot timeAverage: true", "EnsemblePlot"),
    ] {
        for steering in ["duration: 900", "duration: 150; replications: 3; editions: 2"] {
            let (model, budget) = (queue(block, "measureWait", steering), Budget { spare: SPARE, ..Budget::UNDIVIDED });
            let outcome = model.run(&Options { budget, ..keeping_raw() }).unwrap();
            let plain = model.run(&Options::default()).unwrap();
            assert_eq!((csv(view(&outcome)), outcome.warnings.len()), (csv(view(&plain)), plain.warnings.len()));
            let views = outcome.editions.iter().map(|edition| edition.blocks[0].view.as_ref().unwrap());
            let runs = views.flat_map(|view| view.recording().unwrap().all());
            // A Histogram's editions hold the very same runs.
            let runs: HashMap<_, _> = runs.map(|run| ((run.edition, run.replication), run.records())).collect();
            assert!(runs.values().sum::<usize>() <= SPARE, "{block}: {runs:?}");
            let recalculated = recalculate(view(&outcome), &queue(changed, "measureWait", "").diagram().blocks[0]);
            assert_eq!(recalculated.is_err(), changed != block, "{block} with {steering}");
        }
    }
}

#[test]
fn blocks_share_the_budget_and_a_chart_past_its_share_says_so() {
    let many = load(&("Chart {} Chart {} Queue {}".to_owned() + &"Statistics {} Histogram {}".repeat(25)));
    assert_eq!(Budget::of(many.diagram()), Budget { drawn: 5_000_000, spare: 200_000 });
    let options = Options { budget: Budget { drawn: 50, spare: 0 }, ..keeping_raw() };
    let outcome = queue("Chart", "measureWait", "duration: 200").run(&options).unwrap();
    assert_eq!(view(&outcome).table("out").len(), 50);
    assert_eq!(outcome.warnings[0].message, "out keeps at most 50 values, and lacks the later ones");
}

#[test]
fn results_do_not_depend_on_threads() {
    for block in ALL_BLOCKS {
        let model = queue(block, "measureWait", "duration: 80; replications: 5; editions: 2");
        let [one, three] = [1, 3].map(|threads| {
            let outcome = model.run(&Options { threads: Some(threads), ..keeping_raw() }).unwrap();
            (serde_json::to_string(&outcome.json()).unwrap(), outcome.tables()[0].csv(CsvStyle::Comma))
        });
        assert_eq!(one, three, "{block}");
    }
}

#[test]
fn a_copy_follows_the_live_view_through_updates_and_looking_changes_nothing() {
    for block in ALL_BLOCKS {
        let model = queue(block, "measureLoad", "duration: 300; replications: 2; editions: 2");
        let mut experiment = Experiment::new(&model, &keeping_raw());
        let (mut sent, mut copy) = (None, None);
        let mut follow = |experiment: &Experiment| {
            let live = experiment.view(0).unwrap();
            let message = ron::to_string(&live.update_since(sent.as_ref())).unwrap();
            let updated = ron::from_str::<Update>(&message).unwrap().apply(copy.as_ref());
            assert_eq!(format!("{updated:?}"), format!("{live:?}"), "{block}");
            (sent, copy) = (Some(live), Some(updated));
        };
        while experiment.state() != State::Finished {
            experiment.start_next_run();
            let before = experiment.snapshot().unwrap();
            experiment.advance(450, f64::INFINITY);
            follow(&experiment);
            if experiment.progress().replication == 1 {
                follow(&before);
            }
        }
        assert_eq!(csv(view(&experiment.outcome())), csv(view(&model.run(&keeping_raw()).unwrap())), "{block}");
    }
}

#[test]
fn an_update_is_small_however_long_the_run_has_been() {
    let mut experiment =
        Experiment::new(&queue("Chart", "measureLoad", "duration: 1e4; replications: 2"), &keeping_raw());
    for _ in 0..2 {
        experiment.start_next_run();
        experiment.advance(10_000, f64::INFINITY);
        let earlier = experiment.view(0);
        experiment.advance(10, f64::INFINITY);
        let size = |earlier| ron::to_string(&experiment.view(0).unwrap().update_since(earlier)).unwrap().len();
        assert!(size(earlier.as_ref()) * 20 < size(None));
        experiment.advance(u64::MAX, f64::INFINITY);
    }
}

/// Sends 0 at the start and then 1 to 4, at the times 0, 10, 20 and 30.
const COUNTER: &str = "
    Arrive { id: door; duration: 10 } Leave { id: exit } Pipe { from: door.outlet; to: exit.inlet }
    Wire { from: door.measureNumPassed; to: out.parameters[0] }";

#[test]
fn a_live_mean_covers_the_first_run_so_far_and_later_only_finished_runs() {
    let model = load(&format!("Statistics {{ id: out }} Steering {{ duration: 40; replications: 2 }} {COUNTER}"));
    let mut experiment = Experiment::new(&model, &Options::default());
    let means = [(); 8].map(|()| {
        experiment.step();
        let Some(View::Statistics(view)) = experiment.view(0) else { panic!("a Statistics block has its view") };
        view.estimate(0).mean
    });
    assert_eq!(means, [0.0, 1.0, 1.5, 2.0, 2.5, 2.5, 2.5, 2.5]);
}

#[test]
fn each_block_has_its_table() {
    let table = |block: &str| first_table(&format!("{block} Steering {{ duration: 40; editions: 2 }} {COUNTER}"));
    let rows = |edition: u8| {
        format!("{edition},0,0,0,0\n{edition},0,0,0,1\n{edition},0,0,10,2\n{edition},0,0,20,3\n{edition},0,0,30,4\n")
    };
    assert_eq!(table("Report { id: out }"), format!("ed,rep,p,time,v\n{}", rows(1)));
    assert_eq!(table("Chart { id: out }"), format!("ed,rep,p,time,v\n{}{}", rows(0), rows(1)));
    assert_eq!(table("Histogram { id: out; numBuckets: 2 }"), "p,from,to,weight\n0,1,2.5,0.5\n0,2.5,4,0.5\n");
    let ensemble = "ed,p,x,raw,y\n0,0,5,1.5,1.5\n0,0,25,3.5,3.5\n1,0,5,1.5,1.5\n1,0,25,3.5,3.5\n";
    assert_eq!(table("EnsemblePlot { id: out; batchWidth: 2 }"), ensemble);

    let statistics = table("Statistics { id: out; numBatches: 2; cumulative: true; numParameters: 2 }");
    let lines: Vec<&str> = statistics.lines().collect();
    assert!(
        lines[0].starts_with("ed,rep,batch,door ") && lines[0].ends_with(" halfWidth,P[1],P[1] halfWidth"),
        "{}",
        lines[0]
    );
    assert_eq!(lines[1..], ["0,0,0,2,,,", "0,0,1,2,,,", "0,mean,,2,0,,", "1,0,0,2,,,", "1,0,1,2,,,", "1,mean,,2,0,,"]);

    let summary = first_table(&format!(
        "SummaryStatistics {{ id: out; quantile: 1 }} Steering {{ duration: 5 }} {}",
        COUNTER.replace("parameters[0]", "parameterValue")
    ));
    assert_eq!(summary, "ed,mean,halfWidth,lower,upper,sd,n,quantile\n0,1,,,,,1,1\n");
    let search = first_table(
        "BrentOptimize { id: out; init: 2 } Steering { editions: 2 } Wire { from: out.measureGuess; to: out.parameterObjective }",
    );
    assert_eq!(search, "ed,guess,objective,best\n0,2,2,2\n1,3,3,2\n");
}

#[test]
fn a_random_block_shows_its_distribution_unless_it_is_wired() {
    let model = load(
        "RandomNormal { mean: 4 } RandomNormal { id: wired } Number { id: n }
        Wire { from: n.measureValue; to: wired.parameterMean }",
    );
    let means = model.diagram().blocks.iter().map(|block| Some(crate::blocks::distribution(block)?.moments().mean));
    assert!(means.eq([Some(4.0), None, None]));
}
