use super::*;
use crate::Options;
use crate::experiment::study::statistics;
use crate::math::random::Stream;
use crate::testing::load;

/// `a > b` is a pipe, from `outlet` unless a socket is named.
fn pipes(chain: &str) -> String {
    let ends: Vec<&str> = chain.split(" > ").collect();
    let from = |end: &str| if end.contains('.') { end.to_owned() } else { format!("{end}.outlet") };
    ends.windows(2).map(|pair| format!("Pipe {{ from: {}; to: {}.inlet }}\n", from(pair[0]), pair[1])).collect()
}

fn drawn(kind: &str, attributes: &str, input: &str) -> String {
    let id = input.replace(".parameter", "");
    format!("Random{kind} {{ id: {id}; {attributes} }} Wire {{ from: {id}.measureRandomVariate; to: {input} }}\n")
}

fn teller() -> String {
    "Arrive { id: door } Queue { id: line } Perform { id: teller } Leave { id: exit }\n".to_owned()
        + &drawn("Exponential", "mean: 125", "door.parameterDuration")
        + &drawn("Exponential", "mean: 100", "teller.parameterDuration")
        + &pipes("door > line > teller > exit")
}

fn predict(text: &str, id: &str, measure: &'static str) -> Prediction {
    let model = load(text);
    Theory::of(model.diagram()).predictions[&(model.diagram().find(id).unwrap(), measure)].clone()
}

#[track_caller]
fn assert_exact(text: &str, id: &str, measure: &'static str, wanted: f64) {
    let found = predict(text, id, measure);
    assert!(matches!(found, Prediction::Exact(value) if (value - wanted).abs() < 1e-9), "{id} {measure}: {found:?}");
}

#[test]
fn textbook_cases_give_their_textbook_values() {
    for (id, measure, wanted) in
        [("line", LOAD, 3.2), ("line", WAIT, 400.0), ("teller", LOAD, 0.8), ("exit", SOJOURN, 500.0)]
    {
        assert_exact(&teller(), id, measure, wanted);
    }
    let steady = teller().replace(
        "RandomExponential { id: tellerDuration; mean: 100",
        "RandomUniform { id: tellerDuration; lower: 100; upper: 100",
    );
    assert_exact(&steady, "line", WAIT, 200.0);
    let by_number =
        teller() + "Number { id: n; value: 62.5 } Wire { from: n.measureValue; to: tellerDuration.parameterMean }";
    assert_exact(&by_number, "line", LOAD, 0.5);
    let one_place = pipes("door > exit") + &teller().replace("id: line", "id: line; capacity: 1");
    assert_exact(&one_place, "line", LOAD, 0.64 / 2.44);
    let rework = teller().replace(&pipes("teller > exit"), "Decide { id: check }")
        + &drawn("Discrete", "probabilities: [9, 1]", "check.parameterSelectedOutlet")
        + &pipes("teller > check")
        + &pipes("check.outlets[0] > exit")
        + &pipes("check.outlets[1] > line");
    assert_exact(&rework, "exit", SOJOURN, 1000.0);
}

#[test]
fn near_misses_are_refused_with_the_broken_assumption() {
    let set =
        |id: &str, attributes: &str| teller().replacen(&format!("id: {id}"), &format!("id: {id}; {attributes}"), 1);
    for (text, words) in [
        (set("tellerDuration", "upper: 300"), "truncated"),
        (set("doorDuration", "floor: true"), "rounded down"),
        (set("line", "capacity: 5"), "blocks door"),
        (set("line", "criterion: \"rank\""), "serves by rank"),
        (set("line", "renegeDuration: 50") + &pipes("line.outRenege > exit"), "patience in line is constant"),
        (set("teller", "preemptive: true"), "preemptive"),
        (teller().replace("mean:", "seed: 7; mean:"), "share the seed 7"),
        (teller().replace("mean: 100", "mean: 125"), "overloaded"),
        (teller().replace("Exponential { id: tellerDuration", "Normal { id: tellerDuration; stddev: 50"), "negative"),
        (teller().replace("Leave { id: exit", "Queue { id: exit; capacity: 3"), "blocks teller"),
        (
            teller() + "Number { id: n; value: 1 } Wire { from: n.measureValue; to: teller.parameterCapacity }",
            "capacity of teller is wired",
        ),
        (
            teller() + "Wire { from: line.measureLoad; to: tellerDuration.parameterMean }",
            "mean of tellerDuration is wired",
        ),
        (teller() + "Perform { id: other }" + &pipes("line > other > exit"), "one Perform"),
        (teller() + "Provide { id: other }" + &pipes("other > line"), "Provide"),
    ] {
        let theory = Theory::of(load(&text).diagram());
        assert!(!theory.predictions.values().any(|it| matches!(it, Prediction::Exact(_))), "{words}: {theory:#?}");
        let (Prediction::None(flaw) | Prediction::Approximate(_, flaw)) = predict(&text, "line", WAIT) else {
            unreachable!()
        };
        assert!(flaw.contains(words), "{flaw}");
    }
}

#[test]
fn other_laws_get_an_approximation_and_spoil_what_follows() {
    let erlang = teller()
        .replace("Exponential { id: doorDuration; mean: 125", "Gamma { id: doorDuration; shape: 2; scale: 62.5");
    assert!(matches!(predict(&erlang, "line", WAIT), Prediction::Approximate(wait, _) if (wait - 300.0).abs() < 1e-9));
    let two_steps = teller()
        .replace(&pipes("teller > exit"), "Queue { id: buffer } Perform { id: packer; duration: 50 }")
        + &pipes("teller > buffer > packer > exit");
    assert_exact(&two_steps, "exit", SOJOURN, 550.0 + 50.0 / 3.0);
    let general_first =
        two_steps.replace("Exponential { id: tellerDuration; mean", "Uniform { id: tellerDuration; upper");
    assert!(matches!(predict(&general_first, "line", WAIT), Prediction::Exact(_)));
    assert_eq!(
        predict(&general_first, "buffer", WAIT),
        Prediction::None("what comes from teller is no Poisson stream".into())
    );
    let overloaded = Theory::of(load(&two_steps.replace("mean: 125", "mean: 40")).diagram());
    assert!(overloaded.warnings.len() == 1 && overloaded.warnings[0].to_string().contains("teller has a load of 2.5"));
}

#[test]
fn a_loop_without_an_exit_has_no_theory() {
    let text = teller().replace(&pipes("teller > exit"), &pipes("teller > line"));
    assert!(predict(&text, "line", LOAD).value().is_none());
    let endless = text.replace("id: teller }", "id: teller; capacity: Infinity }");
    assert!(predict(&endless, "teller", LOAD).value().is_none());
}

/// Up to two stations of a Jackson network with feedback, and then one of any kind that theory knows.
fn random_model(seed: u64) -> String {
    let mut stream = Stream::own(seed, 0, 0);
    let mut pick = |count: u64| (stream.uniform() * count as f64) as u64;
    let mut text = format!(
        "Arrive {{ id: door }} Leave {{ id: exit }} Leave {{ id: lost }} Steering {{ duration: 600; replications: 12; seed: {} }}\n",
        100 * seed + 1
    );
    text += &drawn("Exponential", "mean: 1", "door.parameterDuration");
    let mut from = "door".to_owned();
    for at in 0..pick(3) {
        let servers = 1 + pick(3);
        text +=
            &format!("Queue {{ id: q{at}; ascending: {} }} Perform {{ id: p{at}; capacity: {servers} }}", pick(2) == 0);
        text += &format!("Decide {{ id: d{at}; numOutlets: 3 }} Leave {{ id: out{at} }}\n");
        text += &drawn("Exponential", &format!("mean: {}", 0.4 * servers as f64), &format!("p{at}.parameterDuration"));
        text += &drawn(
            "Discrete",
            &format!("probabilities: [8, {}, 2]", pick(3)),
            &format!("d{at}.parameterSelectedOutlet"),
        );
        text += &[
            format!("{from} > q{at} > p{at} > d{at}"),
            format!("d{at}.outlets[1] > q0"),
            format!("d{at}.outlets[2] > out{at}"),
        ]
        .map(|chain| pipes(&chain))
        .concat();
        from = format!("d{at}.outlets[0]");
    }
    let (room, servers, law, attributes) = match seed % 5 {
        0 => ("Infinity".to_owned(), "1".to_owned(), "Gamma", "shape: 3; scale: 0.2"),
        1 => ("Infinity".to_owned(), "Infinity".to_owned(), "Uniform", "lower: 1; upper: 4"),
        2 => ("Infinity".to_owned(), (1 + pick(2)).to_string(), "Exponential", "mean: 1.8"),
        _ => (pick(4).to_string(), (1 + pick(2)).to_string(), "Exponential", "mean: 1.8"),
    };
    text += &format!(
        "Queue {{ id: line; capacity: {room} }} Perform {{ id: last; capacity: {servers} }} Meter {{ id: gate }}\n"
    );
    text += &(drawn(law, attributes, "last.parameterDuration") + &pipes(&format!("{from} > lost")));
    if [2, 4].contains(&(seed % 5)) {
        text += &(drawn("Exponential", "mean: 2", "line.parameterRenegeDuration")
            + "Leave { id: gaveUp }"
            + &pipes("line.outRenege > gaveUp"));
    }
    text + &pipes(&format!("{from} > gate > line > last > exit"))
}

#[test]
fn simulation_agrees_with_theory_on_random_models() {
    let (mut checked, mut covered) = (0, 0);
    for seed in 0..15 {
        let mut text = random_model(seed);
        let bare = load(&text);
        let theory = Theory::of(bare.diagram());
        assert!(theory.stations.iter().all(|station| theory.flaw_of(station).is_none()), "seed {seed}: {theory:#?}");
        for (&(block, measure), _) in theory.predictions.iter().filter(|(_, it)| it.value().is_some()) {
            let id = &bare.diagram().blocks[block].id;
            text += &format!("Statistics {{ id: {id}{measure}; warmupWidth: 40; timeAverage: {} }}", measure == LOAD);
            text += &format!("Wire {{ from: {id}.{measure}; to: {id}{measure}.parameters[0] }}\n");
        }
        let model = load(&text);
        for (block, id, view) in statistics(&model.run(&Options::default()).unwrap().editions[0]) {
            let (expectation, estimate) = (theory.expectation(model.diagram(), block, 0).unwrap(), view.estimate(0));
            let error = (estimate.mean - expectation.prediction.value().unwrap()).abs();
            assert!(error <= 2.5 * estimate.half_width + 1e-9, "seed {seed}, {id}: {estimate:?}, {expectation:?}");
            checked += 1;
            covered += usize::from(expectation.agreement(&estimate) == Agreement::Covered);
        }
    }
    assert!(checked > 100 && 100 * covered >= 88 * checked, "{covered} of {checked}");
}

#[test]
fn formulas_and_a_resource_of_one_step_count_as_their_wired_forms() {
    let model = |door: &str, teller: &str, more: &str| {
        format!(
            "Arrive {{ id: door; {door} }} Queue {{ id: line }} Perform {{ id: teller; {teller} }} Leave {{ id: exit }} {more}"
        ) + &pipes("door > line > teller > exit")
    };
    let hourly = "Number { id: hourly; value: 0.6 } Steering { unit: 'minute' }";
    assert_exact(&model("duration: 'EXPO(125)'", "duration: 'EXPO(100)'", ""), "line", WAIT, 400.0);
    assert_exact(&model("rate: '1 / 125'", "duration: 'EXPO(HOUR / hourly)'", hourly), "line", WAIT, 400.0);
    // Pollaczek and Khinchine: 0.8 * 100 * (1 + 1/4) / (2 * 0.2).
    assert_exact(&model("rate: 0.008", "duration: 'ERLA(4, 100)'", ""), "line", WAIT, 250.0);
    // Erlang C for three servers and an offered load of 2.
    let staffed =
        model("rate: 2", "duration: 'EXPO(1)'; uses: ['staff']; amounts: [2]", "Resource { id: staff; capacity: 7 }");
    assert_exact(&staffed, "line", WAIT, 4.0 / 9.0);
    for (text, flaw) in [
        (staffed.clone() + "Perform { id: other; uses: ['staff'] }", "other names it too"),
        (staffed.clone() + "Downtime { id: wear; target: 'staff' }", "wear names it too"),
        (staffed.replace("capacity: 7", "capacity: '7 + STEP(1, 5)'"), "capacity of staff may change"),
        (staffed.replace("rate: 2", "rate: 2; batchSize: 2"), "in batches"),
        (staffed.replace("EXPO(1)", "EXPO(1) + 1"), "a formula other than"),
    ] {
        let found = predict(&text, "line", WAIT);
        assert!(matches!(&found, Prediction::None(why) if why.contains(flaw)), "{found:?}");
    }
}

#[test]
fn chances_split_a_poisson_stream() {
    let text = "Arrive { id: door; rate: 2 } Decide { id: sort; chances: [0.25, 0.75] } Queue { id: line }
        Perform { id: teller; duration: 'EXPO(1)' } Leave { id: exit }"
        .to_owned()
        + &pipes("door > sort")
        + &pipes("sort.outlets[0] > line > teller > exit")
        + &pipes("sort.outlets[1] > exit");
    assert_exact(&text, "line", WAIT, 1.0);
}
