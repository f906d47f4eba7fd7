//! No result is lost on its way out of the window.

use std::fs;

use egui::{Event, Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};

use crate::driver::{CTRL, NONE, Window};

#[test]
fn a_name_with_a_dot_gets_its_extension() {
    let mut window = Window::with("Queue {}");
    window.key(CTRL | Modifiers::SHIFT, Key::S);
    window.enter("load 0.8");
    assert_eq!(fs::read_to_string(window.path("load 0.8.qml")).unwrap(), "Queue {}");
}

#[test]
fn csv_with_text_beyond_ascii_has_a_byte_order_mark() {
    let mut window = Window::with(
        "Arrive { id: door; duration: 1 } Leave { id: tür } Statistics { id: out } Steering { duration: 5 }
        Pipe { from: door.outlet; to: tür.inlet } Wire { from: tür.measureNumPassed; to: out.parameters[0] }",
    );
    window.key(NONE, Key::F5);
    window.double_click(window.at("Statistics out"));
    window.press("Save results");
    window.press("Table as CSV…");
    assert!(String::from_utf8(window.saved("out.csv")).unwrap().starts_with("\u{feff}ed,rep,batch,tür"));
}

#[test]
fn the_window_stays_open_while_a_run_is_being_saved() {
    let mut window = Window::with("Stock { id: tank } Steering { duration: 5 }");
    window.key(NONE, Key::F5);
    window.command("save run");
    window.write("base");
    window.send([Event::Key { key: Key::Enter, physical_key: None, pressed: true, repeat: false, modifiers: NONE }]);
    // The window looks at this before it hears from its worker again.
    window.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    window.send([]);
    assert!(
        window.harness.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::CancelClose)
    );
    window.settle();
    assert!(window.path("base.ron").exists());
}

#[test]
fn a_setting_changed_past_the_budget_needs_a_new_run() {
    // Among 200 blocks, each has room for 50,000 observations.
    let idle = "Histogram {}".repeat(199);
    let mut window = Window::with(&format!(
        "Statistics {{ id: out }} Arrive {{ id: door; duration: 1 }} Leave {{ id: exit }} Steering {{ duration: 60000 }}
        Pipe {{ from: door.outlet; to: exit.inlet }} Wire {{ from: exit.measureNumPassed; to: out.parameters[0] }} {idle}"
    ));
    window.key(NONE, Key::F5);
    window.click("out");
    assert!(!window.shows("Out of date"));
    fs::write(window.path("model.qml"), window.text().replace("id: out", "id: out; numBatches: 4")).unwrap();
    window.send([Event::WindowFocused(true)]);
    window.settle();
    window.assert_shows("cannot be recalculated without a new run");
    window.assert_shows("Out of date");
    window.key(NONE, Key::F5);
    assert!(!window.shows("Out of date"));
}
