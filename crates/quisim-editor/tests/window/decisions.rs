//! The search for the best design, scenarios, and what matters most.

use egui::Key;

use crate::driver::{CTRL, NONE, Window};

const DESK: &str = "Arrive { id: door; duration: 'EXPO(1)'; x: 0; y: 0 } Queue { id: line; x: 160; y: 0 }
Perform { id: desk; capacity: 5; duration: 'EXPO(4)'; x: 380; y: 0 } Leave { id: exit; x: 560; y: 0 }
Result { id: cost; value: '10 * desk.capacity'; x: 300; y: 150 }
Steering { id: steering; duration: 600; warmup: 100; replications: 10; seed: 1; x: 0; y: 150 }
Pipe { from: door.outlet; to: line.inlet } Pipe { from: line.outlet; to: desk.inlet }
Pipe { from: desk.outlet; to: exit.inlet }";

fn asking_for_the_best(model: &str) -> Window {
    let mut window = Window::with(model);
    for button in ["Study", "Find the best…", "Search"] {
        window.press(button);
    }
    window.assert_shows("Add a parameter that the search may change");
    for button in ["Add a parameter", "desk.capacity", "Add a limit", "line.wait"] {
        window.press(button);
    }
    window.fill("Limit 1", "1");
    window
}

#[test]
fn the_best_design_is_found_reported_and_put_into_the_model() {
    let mut window = asking_for_the_best(DESK);
    window.press("Search");
    window.assert_shows("The best design is desk.capacity=6.");
    window.assert_shows("Plot of the study");
    window.press("Report…");
    let page = String::from_utf8(window.saved("best.html")).unwrap();
    assert!(page.contains(
        "quisim optimize model.qml --vary 'desk.capacity=1:10:1' --minimize cost --subject-to 'line.wait&lt;=1'"
    ));
    window.press("Use desk.capacity=7");
    window.assert_has("capacity: 7");
    window.assert_shows("The model now has desk.capacity=7.");
    window.key(NONE, Key::Escape);
    window.key(CTRL, Key::Z);
    assert_eq!(window.text(), DESK);
}

#[test]
fn a_search_that_is_stopped_still_answers() {
    let mut window = asking_for_the_best(&DESK.replace("duration: 600", "duration: 1e15"));
    window.click("Search");
    window.send([]);
    window.press("Stop the study");
    window.assert_shows("The search was stopped");
}

#[test]
fn a_scenario_is_added_compared_and_follows_a_new_id() {
    let mut window = Window::with(DESK);
    for button in ["Study", "Scenarios…"] {
        window.press(button);
    }
    window.fill("Name of the scenario", "Six clerks");
    window.click("Changes of the scenario");
    window.write("desk.capacity = 6");
    for button in ["Add the scenario", "Compare them"] {
        window.press(button);
    }
    window.assert_has("Scenario { id: sixClerks");
    window.assert_shows("With Six clerks, against base: cost[0] is higher by 10; line.wait is lower");
    window.press("Close window");
    window.press("Perform desk");
    window.key(NONE, Key::F2);
    window.enter("counter");
    window.assert_has("changes: \"counter.capacity = 6\"");
}

#[test]
fn parameters_are_ranked_for_a_figure() {
    let mut window = Window::with(DESK);
    for button in ["Study", "What matters most?", "Rank the parameters"] {
        window.press(button);
    }
    window.assert_shows("desk.capacity matters most");
    window.assert_shows("no clear effect of door.duration and desk.duration");
}
