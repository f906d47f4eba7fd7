//! Tallies, Results, groups and the clock.

use egui::{Key, Modifiers};

use crate::driver::Window;

/// Arrivals at 0, 20, 40, 60 and 80 stay for 30, 40 and 50.
const CLINIC: &str = r#"Steering { duration: 100; unit: "minute"; start: "08:00"; groupBy: "type" }
Arrive { id: door; duration: 20 } Assign { id: triage; code: 'entity.type = entity.number % 2 ? "a" : "b"' }
Queue { id: line } Perform { id: desk; duration: 30 } Tally { id: stay } Leave { id: home }
Result { id: cost; value: '2 * FIGURE("stay.mean")' }
Pipe { from: door.outlet; to: triage.inlet } Pipe { from: triage.outlet; to: line.inlet }
Pipe { from: line.outlet; to: desk.inlet } Pipe { from: desk.outlet; to: stay.inlet }
Pipe { from: stay.outlet; to: home.inlet }"#;

#[test]
fn groups_have_rows_and_a_tally_and_a_result_have_sheets() {
    let mut window = Window::with(CLINIC);
    window.key(Modifiers::NONE, Key::F5);
    window.assert_shows("Mon 09:40 · t = 100.00 of 100 min");
    window.assert_shows("line, type b, wait (min) 20");
    window.click("cost");
    window.assert_shows("80 · 95 % interval");
    window.click("stay");
    window.assert_shows("40 · 95 % interval");
}

#[test]
fn events_go_by_the_clock() {
    let mut window = Window::with(CLINIC);
    window.command("Step");
    window.command("Step");
    window.click("Events");
    window.assert_shows("08:30  desk  service of #1 ends");
}
