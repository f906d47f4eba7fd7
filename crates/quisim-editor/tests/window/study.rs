//! Theory, comparisons, sweeps and fits.

use std::fs;

use egui::{Event, Key};

use crate::driver::{CTRL, NONE, Window};

const BANK: &str = "RandomExponential { id: gap; mean: 10; x: 0; y: 0 }
RandomExponential { id: service; mean: 5; seed: 700; x: 380; y: 0 }
Arrive { id: door; x: 0; y: 150 } Queue { id: line; x: 160; y: 150 } Perform { id: teller; x: 380; y: 150 }
Leave { id: exit; x: 560; y: 150 } Statistics { id: wait; x: 380; y: 300 }
Steering { id: steering; duration: 2000; replications: 10; x: 0; y: 300 }
Pipe { from: door.outlet; to: line.inlet } Pipe { from: line.outlet; to: teller.inlet }
Pipe { from: teller.outlet; to: exit.inlet } Wire { from: line.measureWait; to: wait.parameters[0] }
Wire { from: gap.measureRandomVariate; to: door.parameterDuration }
Wire { from: service.measureRandomVariate; to: teller.parameterDuration }";

fn seeded_bank() -> Window {
    Window::with(&BANK.replace("replications: 10", "replications: 10; seed: 1"))
}

#[test]
fn a_result_is_checked_against_theory_an_observation_and_a_precision() {
    let mut window = seeded_bank();
    window.press("Study");
    window.assert_shows("teller: M/M/1, load 0.5.");
    window.press("Run to end");
    window.assert_shows("5: the interval covers it.");
    window.fill("Observed wait[0]", "20");
    window.assert_shows("Significant at 5%: the model is lower than the observed value");
    window.fill("Precision", "10%");
    window.assert_shows("Reached with");
    assert!(!window.shows("Reached with 10 "));
    window.press("RandomExponential gap");
    window.fill("mean", "4");
    window.assert_shows("teller has a load of 1.25");
}

#[test]
fn a_pinned_run_is_compared_on_common_random_numbers_also_without_a_seed() {
    let mut window = Window::with(BANK);
    for button in ["Study", "Run to end", "Pin this run", "Run to end"] {
        window.press(button);
    }
    window.assert_shows("No difference");
    window.press("Perform teller");
    window.fill("capacity", "2");
    window.press("Run to end");
    window.assert_shows("Significant at 5%: this run is lower than the pinned one");
    window.press("Unpin");
    assert!(!window.shows("pinned one"));
}

#[test]
fn a_property_is_varied_and_the_sweep_exported() {
    let mut window = seeded_bank();
    let before = window.text();
    window.press("Perform teller");
    window.press("Vary capacity…");
    window.enter("1:2");
    window.assert_shows("FROM:TO:STEP.");
    window.click("Values of teller.capacity");
    window.key(CTRL, Key::A);
    window.enter("1:3:1");
    window.assert_shows("Plot of the sweep");
    window.press("Save sweep");
    window.press("Table as CSV…");
    let table = String::from_utf8(window.saved("sweep.csv")).unwrap();
    assert!(table.starts_with("teller.capacity,block,input,mean,halfWidth,replications,figure\n1,wait,0,"), "{table}");
    assert_eq!(table.lines().count(), 4);
    window.press("Save sweep");
    window.press("Plot as SVG…");
    assert!(String::from_utf8(window.saved("sweep.svg")).unwrap().contains("teller.capacity"));
    assert_eq!(window.text(), before);
}

#[test]
fn an_endless_sweep_can_be_stopped() {
    let mut window = Window::with(&BANK.replace("duration: 2000", "duration: Infinity"));
    window.press("Perform teller");
    window.press("Vary capacity…");
    window.click("Run the sweep");
    assert!(window.harness.state().is_busy());
    window.press("Stop the sweep");
    window.assert_shows("Run the sweep");
}

#[test]
fn data_is_fitted_and_goes_into_the_model_with_one_click() {
    let mut window = seeded_bank();
    let before = window.text();
    window.press("RandomExponential service");
    window.press("Fit to data…");
    window.send([Event::Paste("wait\n1.5\nsoon\n2".into())]);
    window.settle();
    window.assert_shows("row 3 of the pasted cells");
    fs::write(window.path("data.csv"), "gap;service\n3;4,5\n9;2\n1;7\n4;3,5\n2;3\n").unwrap();
    window.press("Open data…");
    window.enter("data.csv");
    window.assert_shows("RandomUniform { lower: 2; upper: 7 }");
    for (column, fit) in [("gap", "lower: 1; upper: 9"), ("service", "lower: 2; upper: 7")] {
        window.press("Column");
        window.press(column);
        window.assert_shows(fit);
    }
    ["too few", "Q-Q plot", "Histogram with density"].iter().for_each(|words| window.assert_shows(words));
    window.press("RandomUniform { lower: 2; upper: 7 }");
    window.press("Use RandomUniform");
    window.assert_has("RandomUniform { id: service; seed: 700; x: 380; y: 0; lower: 2; upper: 7 }");
    window.key(NONE, Key::Escape);
    window.key(CTRL, Key::Z);
    assert_eq!(window.text(), before);
}

#[test]
fn a_comparison_names_the_blocks_that_share_a_stream() {
    let mut window = Window::with(&BANK.replace("seed: 700; ", ""));
    for button in ["Study", "Run to end", "Pin this run"] {
        window.press(button);
    }
    window.assert_shows("gap and service share one stream");
    for button in ["Unpin", "RandomExponential service", "Vary mean…"] {
        window.press(button);
    }
    window.assert_shows("gap and service share one stream");
    window.fill("seed", "700");
    assert!(!window.shows("share one stream"));
}
