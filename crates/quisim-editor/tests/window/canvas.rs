use egui::{Event, Key, Modifiers, OutputCommand, vec2};

use crate::driver::{CTRL, NONE, Window};

const LINE: &str = "// A line\r\nArrive { id: door; x: 0; y: 0 }\r\nLeave { id: exit; x: 400; y: 0 } // the end\r\n\
    Queue { id: line; x: 200; y: 200 }\r\nPipe { from: door.outlet; to: exit.inlet }\r\n";
const PIPE: &str = "Pipe from door.outlet to exit.inlet";

fn line() -> Window {
    let mut window = Window::with(LINE);
    window.key(NONE, Key::Num0);
    window
}

#[test]
fn a_move_snaps_edits_only_the_position_and_undoes_at_once() {
    let mut window = line();
    let start = window.at("Leave exit");
    window.drag(start, start + vec2(42.0, 59.0));
    assert_eq!(window.text(), LINE.replace("x: 400; y: 0", "x: 440; y: 60"));
    window.key(NONE, Key::ArrowLeft);
    window.assert_has("x: 430; y: 60");
    window.key(CTRL, Key::Z);
    window.key(CTRL, Key::Z);
    assert_eq!(window.text(), LINE);
    window.key(CTRL | Modifiers::SHIFT, Key::Z);
    window.assert_has("x: 440; y: 60");
}

#[test]
fn escape_cancels_a_drag() {
    let mut window = line();
    let start = window.at("Leave exit");
    window.pull(start, start + vec2(100.0, 100.0));
    assert_ne!(window.at("Leave exit"), start);
    window.key(NONE, Key::Escape);
    window.release(start + vec2(100.0, 100.0));
    assert_eq!((window.text().as_str(), window.at("Leave exit")), (LINE, start));
}

#[test]
fn a_wrong_drop_says_why() {
    let mut window = line();
    for (socket, reason) in
        [("exit.measureSojourn", "two green sockets"), ("door.outlet", "both outputs"), ("Arrive door", "shows none")]
    {
        window.connect("line.outlet", socket);
        assert!(window.shows(reason), "{reason}");
    }
    assert_eq!(window.text(), LINE);
}

#[test]
fn a_link_dropped_on_empty_canvas_offers_what_fits() {
    let mut window = line();
    window.drag(window.at("line.measureLoad"), window.at("Queue line") + vec2(300.0, 100.0));
    window.settle();
    window.key(NONE, Key::Enter);
    window.assert_has("timeAverage: true");
    window.assert_has("Wire { from: line.measureLoad; to: stats1.parameters[0] }");
    window.key(CTRL, Key::Z);
    assert_eq!(window.text(), LINE);
}

#[test]
fn blocks_dropped_on_a_pipe_are_spliced_in_and_get_room() {
    let mut window = line();
    window.connect("Queue line", PIPE);
    window.connect("Perform", "Pipe from line.outlet to exit.inlet");
    for pipe in ["door.outlet; to: line.inlet", "line.outlet; to: perform1.inlet", "perform1.outlet; to: exit.inlet"] {
        window.assert_has(pipe);
    }
    let rects = ["Arrive door", "Queue line", "Perform perform1", "Leave exit"].map(|name| window.rect(name));
    assert!(rects.is_sorted_by(|left, right| left.right() < right.left() && left.top() == right.top()), "{rects:?}");
}

#[test]
fn a_link_is_bent_by_its_middle_and_reconnected_by_its_end() {
    let mut window = line();
    window.drag(window.at(PIPE), window.at(PIPE) + vec2(0.0, 30.0));
    window.assert_has("to: exit.inlet; bend: 40 }");
    window.connect("exit.inlet", "line.inlet");
    window.assert_has("Pipe { from: door.outlet; to: line.inlet; bend: 40 }");
}

#[test]
fn a_corner_resizes() {
    let mut window = line();
    window.click("Queue line");
    let before = window.rect("Queue line");
    window.drag(before.max, before.max + vec2(50.0, 30.0));
    assert_eq!(window.rect("Queue line").size(), before.size() + vec2(50.0, 30.0));
    window.assert_has("width: ");
}

#[test]
fn a_marquee_is_cut_pasted_and_duplicated_with_its_links() {
    let mut window = line();
    window.drag(window.rect("Arrive door").min - vec2(20.0, 20.0), window.at("Leave exit"));
    window.send([Event::Cut]);
    let [OutputCommand::CopyText(copied)] = &window.harness.output().platform_output.commands.clone()[..] else {
        panic!()
    };
    assert!(!window.text().contains("door"));
    window.send([Event::Paste(copied.clone())]);
    window.key(CTRL, Key::D);
    window.assert_has("Pipe { from: door.outlet; to: exit.inlet }\r\n");
    window.assert_has("Pipe { from: door1.outlet; to: exit1.inlet }\r\n");
    window.key(CTRL, Key::A);
    window.key(NONE, Key::Delete);
    assert_eq!(window.text(), "// A line\r\n// the end\r\n");
}

#[test]
fn shift_clicked_blocks_are_aligned() {
    let mut window = line();
    window.click("Arrive door");
    window.click_at(window.at("Queue line"), Modifiers::SHIFT);
    window.command("align left");
    assert_eq!(window.text(), LINE.replace("x: 200", "x: 0"));
}

#[test]
fn automatic_positions_stay_until_layout_is_asked_for() {
    let text = "Leave { id: exit }\nArrive { id: door }\nNote { id: n; x: 5; y: -200; offLayout: true }\n";
    let mut window = Window::with(text);
    assert_eq!(window.text(), text);
    let before = ["Leave exit", "Arrive door"].map(|name| window.rect(name));
    window.connect("door.outlet", "Leave exit");
    assert_eq!(["Leave exit", "Arrive door"].map(|name| window.rect(name)), before);
    window.key(CTRL, Key::L);
    assert!(window.rect("Arrive door").right() < window.rect("Leave exit").left());
    window.assert_has("x: 5; y: -200");
}

#[test]
fn zooming_keeps_the_point_under_the_pointer() {
    let mut window = line();
    let before = window.rect("Queue line");
    window.send([Event::PointerMoved(before.center()), Event::Zoom(2.0)]);
    let after = window.rect("Queue line");
    assert!(after.center().distance(before.center()) < 0.5 && after.width() == 2.0 * before.width());
}

#[test]
fn seldom_used_sockets_show_when_wanted() {
    let mut window = Window::with("RandomExponential { id: gap }");
    window.click("RandomExponential gap");
    let seldom = ["gap.parameterSeed", "gap.parameterLower", "gap.measureExpectedValue"];
    assert!(!seldom.iter().any(|socket| window.shows(socket)));
    window.key(NONE, Key::S);
    assert!(seldom.iter().all(|socket| window.shows(socket)));
}
