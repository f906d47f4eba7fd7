use super::*;

fn with_threads(text: &str, threads: usize) -> Result<String, Diagnostic> {
    let options = Options { threads: Some(threads), keep_charts: true, ..Options::default() };
    load(text).run(&options).map(|outcome| fingerprint(&outcome))
}

fn model(extra: &str) -> String {
    format!(
        "RandomExponential {{ id: gap }} Arrive {{ id: door }} Queue {{ id: line }} Perform {{ id: teller; duration: 0.8 }}
         Leave {{ id: exit }} Statistics {{ id: waits; numBatches: 2 }} Report {{ id: means; clearBetweenReplications: false }}
         Steering {{ id: steering; duration: 20; replications: 300; editions: 2; seed: 4 }}
         Wire {{ from: gap.measureRandomVariate; to: door.parameterDuration }}
         Wire {{ from: line.measureWait; to: waits.parameters[0] }}
         Wire {{ from: waits.measures[0]; to: means.parameters[0] }}
         {extra}\n{}",
        pipes(&["door > line > teller > exit"])
    )
}

#[test]
fn a_warning_from_one_replication_is_kept_on_any_number_of_threads() {
    let text = model(
        r#"Stock { id: tank } Function { id: it; code: 'if (P[0] == 7) RUNMAX("tank", "Old")' }
           Wire { from: steering.measureReplication; to: it.parameters[0] }"#,
    );
    let sequential = with_threads(&text, 1).unwrap();
    assert!(sequential.contains("no saved run is named"));
    assert!(with_threads(&text, 2).unwrap() == sequential);
}

#[test]
fn results_do_not_depend_on_the_number_of_threads() {
    let extras = [
        "",
        "Explorer { id: it; code: 'M[0] = 1; yield; M[0] = 2; yield' } Wire { from: it.measures[0]; to: teller.parameterCapacity }",
        "Function { id: it; context: 'var n = 0'; code: 'M[0] = ++n' } Wire { from: exit.measureSojourn; to: it.parameters[0] }",
        "Function { id: it; code: 'M[0] = P[0] < 77' } Wire { from: steering.measureReplication; to: it.parameters[0] }
         Wire { from: it.measures[0]; to: steering.parameterActive }",
    ];
    for text in extras.map(model) {
        let sequential = with_threads(&text, 1).unwrap();
        assert!([2, 5].iter().all(|&threads| with_threads(&text, threads).unwrap() == sequential), "{text}");
    }
}

#[test]
fn the_first_failing_replication_is_the_one_reported() {
    let text = model(
        "Function { id: it; code: 'M[0] = P[0] < 77 ? 1 : NaN' } Wire { from: steering.measureReplication; to: it.parameters[0] }
         Wire { from: it.measures[0]; to: teller.parameterDuration }",
    );
    let failure = with_threads(&text, 1).unwrap_err();
    assert!(
        failure.message.starts_with("at time 0 of replication 77 in edition 0, the duration of teller"),
        "{failure}"
    );
    assert_eq!(with_threads(&text, 4), Err(failure));
}

#[test]
fn a_run_that_is_broken_off_again_and_again_ends_the_same() {
    let (text, options) = (model(""), Options { threads: Some(3), keep_charts: true, ..Options::default() });
    let mut experiment = Experiment::new(&load(&text), &options);
    let mut calls = 0;
    while experiment.state() != State::Finished {
        experiment.run_to_end(&mut |_| {
            calls += 1;
            if calls % 40 == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    }
    assert_eq!(Ok(fingerprint(&experiment.outcome())), with_threads(&text, 1));
}

#[test]
fn a_chosen_replication_can_be_reached() {
    let mut experiment = Experiment::new(&load(&model("")), &Options { threads: Some(2), ..Options::default() });
    experiment.run_up_to((1, 42), &mut |_| ControlFlow::Continue(()));
    let progress = experiment.progress();
    assert_eq!((progress.state, progress.edition, progress.replication, progress.events), (State::Running, 1, 42, 0));
}

#[test]
fn recorders_get_the_same_in_bulk_as_one_by_one() {
    let recorders = [
        "Statistics { id: it; timeAverage: true; numBatches: 7; warmupWidth: 11 }",
        "Statistics { id: it; timeWidths: false; batchWidth: 300 }",
        "Histogram { id: it; timeAverage: true }",
        "EnsemblePlot { id: it }",
        "Chart { id: it }",
    ];
    for recorder in recorders {
        let model = load(&model(&format!(
            "{recorder} Function {{ id: odd; code: 'M[0] = [P[0], P[0] > 2, NaN][Math.floor(Math.random() * 2.01)]' }}
             Wire {{ from: line.measureLoad; to: odd.parameters[0] }} Wire {{ from: odd.measures[0]; to: it.parameters[0] }}"
        )));
        let (duration, replications, editions) = (Some(900.0), Some(2), Some(1));
        let options = Options { duration, replications, editions, keep_raw: true, ..Options::default() };
        let mut stepped = Experiment::new(&model, &options);
        while stepped.state() != State::Finished {
            stepped.step();
        }
        assert!(fingerprint(&stepped.outcome()) == fingerprint(&model.run(&options).unwrap()), "{recorder}");
    }
}

#[test]
fn pilot_runs_can_be_broken_off_and_taken_up_again() {
    let blocks = "Arrive { id: door; duration: 1 } Perform { id: belt; capacity: Infinity; duration: 30 }
        Leave { id: exit } Steering { duration: 100; warmup: 'auto'; replications: 2; seed: 1 }";
    let (model, options) = (load(&format!("{blocks}\n{}", pipes(&["door > belt > exit"]))), Options::default());
    let mut experiment = Experiment::new(&model, &options);
    experiment.run_to_end(&mut |_| ControlFlow::Break(()));
    assert_eq!(experiment.progress().state, State::Fresh);
    experiment.run_to_end(&mut |_| ControlFlow::Continue(()));
    assert_eq!(fingerprint(&experiment.outcome()), fingerprint(&model.run(&options).unwrap()));
}
