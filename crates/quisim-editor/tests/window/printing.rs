//! What code prints, in the Events tab.

use egui::Key;

use crate::driver::{NONE, Window};

#[test]
fn printed_lines_follow_the_steps_both_ways() {
    let mut window = Window::with(
        r#"Arrive { id: door; duration: 1; x: 0; y: 0 } Meter { id: clock; x: 160; y: 0 } Leave { id: exit; x: 320; y: 0 }
        Function { id: talker; code: "console.log('tick', P[0])"; x: 160; y: 150 } Steering { duration: 9; x: 0; y: 150 }
        Pipe { from: door.outlet; to: clock.inlet } Pipe { from: clock.outlet; to: exit.inlet }
        Wire { from: clock.measureLastTime; to: talker.parameters[0] }"#,
    );
    window.press("Events");
    assert!(!window.shows("Printed"));
    while !window.shows("talker at 2  tick 2") {
        assert!(!window.shows("the run ends"));
        window.key(NONE, Key::Period);
    }
    window.press("Last step");
    window.assert_shows("talker prints tick 2");
    window.press("Printed, latest first");
    window.key(NONE, Key::Comma);
    window.assert_shows("talker at 1  tick 1");
    assert!(!window.shows("tick 2"));
}
