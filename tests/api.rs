//! The supported Rust API.

use std::ops::ControlFlow;

use quisim_core::{Datum, Model, Options};

use crate::program::{Folder, assert_has};

const BANK: &str = r#"
    Arrive { id: door; duration: "EXPO(10)" } Queue { id: line } Perform { id: teller; duration: 8 } Leave { id: exit }
    Statistics { id: wait } Steering { duration: 500; replications: 5; seed: 1 }
    Pipe { from: door.outlet; to: line.inlet } Pipe { from: line.outlet; to: teller.inlet }
    Pipe { from: teller.outlet; to: exit.inlet } Wire { from: line.measureWait; to: wait.parameters[0] }"#;

fn bank() -> Model {
    Model::load(BANK).unwrap()
}

#[test]
fn estimates_of_a_changed_model_are_those_of_the_command_line() {
    let outcome = bank().with_attribute("teller", "duration", "EXPO(6)").unwrap().run(&Options::default()).unwrap();
    let json = Folder::with_model(BANK).quisim("run model.qml --set teller.duration=EXPO(6) --format json").succeeds();
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    let (estimate, printed) = (outcome.estimate("wait").unwrap(), &json["editions"][0]["blocks"]["wait"]["inputs"][0]);
    assert_eq!([&printed["mean"], &printed["halfWidth"]], [estimate.mean, estimate.half_width].each_ref());
    assert_eq!(estimate.units, 5);
    assert!(estimate.interval().contains(&estimate.mean));
    assert!(outcome.estimate("exit").is_none() && outcome.estimate("nobody").is_none());
}

#[test]
fn attributes_take_numbers_truths_and_infinity_and_refuse_what_does_not_fit() {
    let mean = |model: Model| model.run(&Options::default()).unwrap().estimate("wait").unwrap().mean;
    assert_eq!(mean(bank().with_attribute("teller", "capacity", f64::INFINITY).unwrap()), 0.0);
    assert!(mean(bank().with_attribute("door", "active", false).unwrap()).is_nan());
    for (id, attribute, value, words) in [
        ("teler", "capacity", Datum::from(2.0), "did you mean teller?"),
        ("teller", "capasity", Datum::from(2.0), "did you mean capacity?"),
        ("teller", "width", Datum::from(-1.0), "cannot set teller.width"),
        ("teller", "duration", Datum::from("EXPO("), "teller"),
    ] {
        assert_has(&bank().with_attribute(id, attribute, value).err().unwrap().to_string(), &[words]);
    }
}

#[test]
fn a_run_is_cancelled_on_any_number_of_threads() {
    for threads in [1, 2] {
        let mut options = Options::default();
        (options.threads, options.replications) = (Some(threads), Some(1_000_000));
        let watch = |done| if done > 0.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let outcome = bank().run_watched(&options, watch).unwrap();
        assert!(outcome.is_partial && outcome.editions[0].replications < 1_000_000);
    }
}

#[test]
fn only_the_command_line_names_its_flags() {
    let mut options = Options::default();
    options.max_entities = 1;
    let error = bank().run(&options).unwrap_err().to_string();
    assert!(error.contains("raise the limit") && !error.contains("--"), "{error}");

    let seeded = BANK.replace(r#"; duration: "EXPO(10)""#, "")
        + "RandomExponential { id: gap; mean: 9; seed: 3 } Wire { from: gap.measureRandomVariate; to: door.parameterDuration }";
    let outcome = Folder::with_model(&seeded).quisim("run model.qml --seed 2 --format json");
    outcome.exits(0, &["--seed changes nothing, as every block", "--reseed N gives all"]);
    assert_has(&outcome.stdout, &["--seed changes nothing", "--reseed N gives all"]);
}
