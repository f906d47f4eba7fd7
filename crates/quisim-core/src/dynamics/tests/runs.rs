//! Dynamics in an experiment: stepping, copies, threads and saved runs.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::*;
use crate::experiment::{Detail, Experiment, Happening, State};

fn busy_model() -> Model {
    let extra = r#"
        Flow { id: pour; rate: 'EVENTFLOW("door", EXPO(2))'; seed: 5 }
        Flow { id: leak; rate: 'DELAYP(NQ("desk"), 0.7) + NOISE_NORMAL(1, 1, 0, 3) + RUNMEAN("tank") / 9' }
        Statistics { id: level; timeAverage: true }
        Wire { from: tank.measureLevel; to: level.parameters[0] }
    "#;
    load(&(everything() + extra + &pipes("pour > tank > leak")))
}

fn finish(mut experiment: Experiment) -> Experiment {
    experiment.run_to_end(&mut |_| ControlFlow::Continue(()));
    assert_eq!(experiment.failure(), None);
    experiment
}

fn results(experiment: Experiment) -> String {
    format!("{:?}", finish(experiment).outcome())
}

#[test]
fn results_do_not_depend_on_threads_copies_or_saving() {
    let (model, options) = (busy_model(), Options { replications: Some(6), threads: Some(1), ..Options::default() });
    let expected = results(Experiment::new(&model, &options));
    assert_eq!(results(Experiment::new(&model, &Options { threads: Some(3), ..options.clone() })), expected);
    assert_eq!(results(Experiment::new(&model, &Options { saves_run: true, ..options.clone() })), expected);
    let mut stepped = Experiment::new(&model, &options);
    stepped.set_detail(Detail::All);
    for _ in 0..20 {
        stepped.step();
        assert_eq!(results(stepped.snapshot().unwrap()), expected);
    }
}

#[test]
fn steps_are_listed_and_told_as_the_events_they_are() {
    let mut experiment = Experiment::new(&busy_model(), &Options::default());
    experiment.set_detail(Detail::All);
    experiment.step();
    let mut told = Vec::new();
    while experiment.state() == State::Running {
        let listed = experiment.scheduled(1).pop().filter(|next| next.time < 4.0);
        experiment.take_journal();
        experiment.step();
        let event = experiment.take_journal().into_iter().find_map(|(_, happening)| match happening {
            Happening::Event(event) => Some(event),
            _ => None,
        });
        assert_eq!(event, listed);
        told.extend(event.map(|event| format!("{} {}", event.time, event.what)));
    }
    assert_eq!(told[0], "0 step 0 of length 1");
    assert!(told.iter().any(|event| event == "2.7 its pattern or delay changes"), "{told:?}");
}

#[test]
fn a_saved_run_reads_as_the_run_itself_did() {
    let reader = |run: &str| {
        let code = format!(
            r#"M = [RUNSUM("pour"{run}), RUNCUM("tank"{run}), RUNMEAN("line", 1, 3{run}), HISTORY("tank", 2{run})]"#
        );
        let text = &busy_model().draft().text.clone();
        load(&format!("{text} Function {{ id: it; numParameters: 0; numMeasures: 4; code: '{code}' }}"))
    };
    let first = finish(Experiment::new(&reader(""), &Options { saves_run: true, ..Options::default() }));
    let runs = vec![("old".to_owned(), Arc::new(first.saved_run().unwrap()))];
    let second =
        reader(", \"old\"").run(&Options { runs, duration: Some(1.0), reseed: 9, ..Options::default() }).unwrap();
    for port in 0..4 {
        assert_eq!(measure(&second, "it", port), measure(&first.outcome(), "it", port));
    }
    assert_eq!(measure(&second, "it", 0), measure(&first.outcome(), "pour", 1));
}

#[test]
fn references_say_where_each_id_is_written() {
    let text =
        everything() + r#"Flow { id: it; rate: "VAR(\"line.measureWait\") + FLOWSUM('use') + LEVEL( 'tank' )" }"#;
    let model = load(&text);
    let described = model.draft().references().iter().map(|reference| {
        (&*model.diagram().blocks[reference.used].id, reference.span.clone().map_or("", |span| &text[span]))
    });
    assert_eq!(described.collect::<Vec<_>>(), [("plan", "plan"), ("line", "line"), ("pump", ""), ("tank", "tank")]);
}
