//! What a newcomer looks for: examples, help, and figures that explain themselves.

use egui::{Key, vec2};

use crate::driver::{CTRL, NONE, Window};

/// `steering` adds to the settings of its Steering.
fn clinic(steering: &str) -> Window {
    Window::with(&format!(
        "Arrive {{ id: door; duration: 10; x: 0; y: 0 }} Queue {{ id: line; x: 160; y: 0 }}
        Perform {{ id: desk; duration: 25; x: 380; y: 0 }} Tally {{ id: quick; value: 'AGE() < 30'; x: 560; y: 0 }}
        Leave {{ id: exit; x: 780; y: 0 }} Statistics {{ id: wait; x: 380; y: 150 }}
        Steering {{ id: steering; unit: 'hour'; seed: 1; x: 0; y: 150; {steering} }}
        Pipe {{ from: door.outlet; to: line.inlet }} Pipe {{ from: line.outlet; to: desk.inlet }}
        Pipe {{ from: desk.outlet; to: quick.inlet }} Pipe {{ from: quick.outlet; to: exit.inlet }}
        Wire {{ from: line.measureWait; to: wait.parameters[0] }}"
    ))
}

#[test]
fn examples_come_in_sections_and_are_found_by_their_file_names() {
    let mut window = Window::with("");
    window.key(CTRL, Key::E);
    window.assert_shows("Queues and priorities");
    window.write("lifo.qml");
    assert!(window.shows("Last in, first out") && !window.shows("Impatient customers"));
    window.key(NONE, Key::Enter);
    assert_eq!(window.text(), quisim_examples::find("lifo").unwrap().text);

    ["Examples", "Stocks and flows", "A filling line"].into_iter().for_each(|name| window.press(name));
    assert_eq!(window.text(), quisim_examples::find("filling-line").unwrap().text);
}

#[test]
fn help_shows_its_pages_and_follows_their_links() {
    let mut window = Window::with("");
    window.command("Tutorial: sharing staff");
    window.assert_shows("Sharing staff between two steps");
    assert!(!window.shows("Two steps that use the same clerks"));
    window.press("first page");
    window.assert_shows(quisim_docs::TUTORIAL.markdown.lines().next().unwrap().trim_start_matches("# "));
    window.command("Recipes");
    window.assert_shows("Table { id: roster");
}

#[test]
fn the_code_tab_finds_text() {
    let mut window = Window::with("Queue { id: line }\nQueue { id: otherLine }\n");
    window.press("Code");
    window.key(CTRL, Key::F);
    window.write("LINE");
    window.settle();
    window.assert_shows("1 of 2");
    window.key(NONE, Key::Enter);
    window.assert_shows("2 of 2");
    window.key(NONE, Key::Escape);
    window.write("Row");
    window.assert_has("otherRow");
    window.command("Find in the code");
    window.enter("queue");
    window.assert_shows("2 of 2");
}

#[test]
fn a_new_chart_shows_one_run() {
    let mut window = Window::with("");
    window.drag_from_palette("Chart", window.spot(300.0, 200.0));
    window.assert_has("clearBetweenReplications: true");
}

#[test]
fn a_long_run_leaves_room_for_the_slider_and_the_events() {
    let mut window = clinic("duration: 8640; replications: 1000");
    window.harness.set_size(vec2(1280.0, 720.0));
    window.step(3);
    assert!(window.rect("Time line").width() >= 120.0, "{:?}", window.rect("Time line"));
    window.assert_shows("(week 52)  run ends");
}

#[test]
fn a_waiting_entity_shows_units_and_no_defaults() {
    let mut window = clinic("duration: 100");
    window.step(7);
    window.press("Queue line");
    window.assert_shows("15 h");
    window.press("Entities");
    window.assert_shows("has waited");
    assert!(!window.shows("innerEntitiesLength") && !window.shows("#000000"));
}

#[test]
fn results_blame_the_warm_up_and_give_a_condition_no_percentile() {
    let mut window = clinic("duration: 200; warmup: 50");
    window.step(3);
    window.press("Results");
    window.assert_shows("no data until the end of the warm-up of 50 h");
    window.press("Statistics wait");
    window.assert_shows("no data: warm-up");
    window.key(NONE, Key::F5);
    window.press("Overview");
    window.assert_shows("quick, mean");
    assert!(!window.shows("quick, mean 0, 90th"));
}
