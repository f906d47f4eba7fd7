//! The question that a model answers, and its warm-up.

use egui::Key;

use crate::driver::{NONE, Window};

/// The belt is full from time 30 on.
const BELT: &str = "Arrive { id: door; duration: 1; x: 0; y: 0 }
Perform { id: belt; capacity: Infinity; duration: 30; x: 200; y: 0 }
Leave { id: exit; x: 400; y: 0 }
EnsemblePlot { id: climb; timeAverage: true; x: 400; y: 150 }
Steering { id: steering; duration: 100; replications: 2; seed: 1; x: 0; y: 150 }
Pipe { from: door.outlet; to: belt.inlet }
Pipe { from: belt.outlet; to: exit.inlet }
Wire { from: belt.measureLoad; to: climb.parameters[0] }
";

#[test]
fn a_new_model_asks_about_the_long_run_until_setup_says_otherwise() {
    let mut window = Window::new_model();
    window.assert_has("warmup: \"auto\"");
    window.click("Setup");
    window.click("One period from empty");
    assert!(!window.text().contains("warmup"));
    window.click("The long run");
    window.assert_has("warmup: \"auto\"");
}

#[test]
fn a_click_takes_the_warm_up_from_an_ensemble_plot() {
    let mut window = Window::with(BELT);
    window.key(NONE, Key::F5);
    window.click("EnsemblePlot climb");
    window.click("Use 30.5 as the model's warm-up");
    window.assert_has("warmup: 30.5");
    window.settle();
    window.click("Overview");
    window.assert_shows("belt, load 30");
}

#[test]
fn runs_too_short_to_settle_are_marked() {
    let mut window = Window::with(&BELT.replace("duration: 100", "duration: 25; warmup: \"auto\""));
    window.key(NONE, Key::F5);
    window.assert_shows("Unsettled: the runs are too short for the load of belt");
}
