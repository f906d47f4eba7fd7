//! Submodels, Groups, and the canvas from far away.

use egui::{Event, Key, Modifiers, Shape};
use quisim_core::Model;

use crate::driver::{CTRL, NONE, Window};

/// Arrivals come every 2 minutes, and the desk takes 5.
const LINE: &str = "Steering { duration: 100; x: 0; y: 200 }
Arrive { id: door; duration: 2; color: 'red'; x: 0; y: 0 }
Queue { id: line; x: 200; y: 0 }
Perform { id: desk; duration: 5; x: 400; y: 0 }
Leave { id: exit; x: 600; y: 0 }
Pipe { from: door.outlet; to: line.inlet }
Pipe { from: line.outlet; to: desk.inlet }
Pipe { from: desk.outlet; to: exit.inlet }
";

const TWO_STATIONS: &str = "Steering { duration: 100; x: 0; y: 200 }
Submodel { id: Station
    Parameter { id: time; value: 5 }
    Queue { id: line }
    Perform { id: desk; duration: 'time' }
    Pipe { from: line.outlet; to: desk.inlet }
    Port { id: inlet; socket: line.inlet }
    Port { id: outlet; socket: desk.outlet }
}
Arrive { id: door; duration: 2; x: 0; y: 0 }
Station { id: triage; label: 'Triage'; x: 200; y: 0 }
Station { id: pay; time: 1; x: 430; y: 0 }
Leave { id: exit; label: 'Way out'; x: 660; y: 0 }
Pipe { from: door.outlet; to: triage.inlet }
Pipe { from: triage.outlet; to: pay.inlet }
Pipe { from: pay.outlet; to: exit.inlet }
";

impl Window {
    fn select_both(&mut self, first: &str, second: &str) {
        self.click(first);
        self.click_at(self.at(second), Modifiers::SHIFT);
        self.settle();
    }

    fn paints(&self, words: &str) -> bool {
        let mut shapes = self.harness.output().shapes.iter();
        shapes.any(|clipped| matches!(&clipped.shape, Shape::Text(text) if text.galley.text() == words))
    }
}

#[test]
fn a_submodel_is_made_given_a_parameter_used_again_and_unpacked() {
    let mut window = Window::with(LINE);
    window.select_both("Queue line", "Perform desk");
    window.press("Make submodel");
    window.assert_has("Pipe { from: door.outlet; to: part1.inlet }");
    window.assert_has("Port { id: outlet; socket: desk.outlet }");

    window.double_click(window.at("Part part1"));
    window.fill("type", "Station");
    window.press("Perform desk");
    window.press("Make a Parameter");
    window.press("capacity");
    window.press("Queue line");
    window.press("Make a Port");
    window.press("LW  wait");
    window.assert_has("Parameter { id: capacity; value: 1 }");
    window.assert_has("Port { id: wait; socket: line.measureWait }");
    window.press("Model");
    window.fill("capacity", "3");

    window.drag_from_palette("Station", window.at("Pipe from part1.outlet to exit.inlet"));
    window.assert_has("Pipe { from: station1.outlet; to: exit.inlet }");
    window.press("Station part1");
    window.press("Unpack");
    window.assert_has("Perform { id: desk; duration: 5;");
    window.assert_has("capacity: 3");
    window.assert_has("Pipe { from: desk.outlet; to: station1.inlet }");
    assert_eq!(Model::load(&window.text()).unwrap().warnings(), []);
}

#[test]
fn an_instance_shows_its_own_run_and_an_edit_inside_changes_all() {
    let mut window = Window::with(TWO_STATIONS);
    window.step(4);
    window.assert_painted("Station triage", "3 inside");
    window.assert_painted("Station pay", "0 inside");
    window.press("Station triage");
    window.assert_shows("Why is #2 waiting?");
    window.press("Entities");
    window.assert_shows("#2  in Triage › line, has waited 2");
    window.double_click(window.at("Station triage"));
    window.assert_shows("An edit here changes all 2 instances of Station.");
    window.assert_painted("Queue line", "2 waiting");
    window.press("Queue line");
    window.assert_shows("Why is #2 waiting?");
    window.key(NONE, Key::PageUp);
    window.double_click(window.at("Station pay"));
    window.assert_painted("Queue line", "0 waiting");

    window.press("Perform desk");
    window.key(NONE, Key::F9);
    window.key(NONE, Key::F5);
    window.assert_shows("Paused: an entity enters pay.desk.");
    window.fill("id", "clerk");
    window.assert_has("Port { id: outlet; socket: clerk.outlet }");
    window.drag_from_palette("Note", window.spot(200.0, 100.0));
    assert_eq!(
        Model::load(&window.text()).unwrap().diagram().blocks.iter().filter(|it| it.own_id() == "note1").count(),
        2
    );
}

#[test]
fn a_run_pauses_when_an_entity_enters_an_instance() {
    let mut window = Window::with(TWO_STATIONS);
    window.press("Station pay");
    window.key(NONE, Key::F9);
    window.key(NONE, Key::F5);
    window.assert_shows("Paused: an entity enters pay.");
    window.assert_painted("Station pay", "1 inside");
}

#[test]
fn an_error_inside_names_the_instance_and_leads_into_it() {
    let mut window = Window::with(&TWO_STATIONS.replace("time: 1", "time: -1"));
    window.press("Station pay");
    window.assert_shows("change the Parameter time");
    window.key(CTRL, Key::Num4);
    window.press("duration of pay.desk must be a number from 0 up, not -1");
    window.assert_shows("Parameter time");
}

#[test]
fn a_copied_instance_takes_its_definition_to_another_model() {
    let mut window = Window::with(TWO_STATIONS);
    window.press("Station pay");
    window.send([Event::Copy]);
    let copied = window.harness.output().platform_output.commands.iter().find_map(|command| match command {
        egui::OutputCommand::CopyText(text) => Some(text.clone()),
        _ => None,
    });
    let paste = |window: &mut Window| window.send([Event::Paste(copied.clone().unwrap())]);
    paste(&mut window);
    assert_eq!(window.text().matches("Submodel").count(), 1);

    let mut other = Window::with("Submodel { id: Station\n    Note {}\n}\nStation { id: pay }\n");
    paste(&mut other);
    other.assert_has("Submodel { id: Station2");
    other.assert_has("Station2 { id: pay1; time: 1");
    assert!(Model::load(&other.text()).is_ok(), "{}", other.text());
}

#[test]
fn a_group_moves_as_one_and_collapses_to_a_block_with_its_count() {
    let mut window = Window::with(LINE);
    window.select_both("Queue line", "Perform desk");
    window.key(CTRL, Key::G);
    window.assert_has(r#"Group { id: group1; members: ["line", "desk"] }"#);
    let zoom = window.rect("Arrive door").height() / 80.0;
    window.drag(window.at("Group group1"), window.at("Group group1") + egui::vec2(0.0, 100.0 * zoom));
    assert_eq!(window.text().matches("y: 100").count(), 2, "{}", window.text());
    window.double_click(window.at("Group group1"));
    assert!(!window.shows("Queue line"));
    window.assert_painted("Group group1", "2 blocks");
    window.step(4);
    window.assert_painted("Group group1", "3 inside");
    window.key(CTRL, Key::F);
    window.enter("desk");
    window.assert_shows("desk is in this collapsed Group.");
}

#[test]
fn from_far_away_names_and_states_stay_and_finding_zooms_in() {
    let mut window = Window::with(LINE);
    window.step(4);
    (0..7).for_each(|_| window.key(NONE, Key::Minus));
    assert!(!window.shows("line.measureWait") && ["line", "2", "desk", "1/1"].iter().all(|words| window.paints(words)));
    window.key(CTRL, Key::F);
    window.enter("desk");
    assert!(window.shows("desk.measureLoad") && !window.shows("Minimap"));
    (0..6).for_each(|_| window.key(NONE, Key::Plus));
    window.click_at(window.rect("Minimap").left_top() + egui::vec2(8.0, 8.0), NONE);
    window.settle();
    assert!(window.rect("Canvas").intersects(window.rect("Arrive door")));
}

#[test]
fn parameters_are_edited_and_varied_in_one_tab_and_results_use_labels() {
    let mut window = Window::with(&format!("{TWO_STATIONS}Number {{ id: cost; value: 3; x: 300; y: 200 }}"));
    window.press("Parameters");
    window.fill("value", "4");
    window.assert_has("id: cost; value: 4");
    window.press("Vary time…");
    window.assert_shows("pay.time");
    window.key(NONE, Key::F5);
    window.assert_shows("Way out, ");
    window.assert_shows("Triage › desk, ");
}

#[test]
fn deleting_a_block_in_a_pipe_rejoins_that() {
    let mut window = Window::with(LINE);
    window.press("Queue line");
    window.key(NONE, Key::Delete);
    window.assert_has("Pipe { from: door.outlet; to: desk.inlet }\nPipe { from: desk.outlet; to: exit.inlet }");
}

#[test]
fn a_submodel_takes_a_name_with_spaces_and_says_what_goes_with_a_port() {
    let mut window = Window::with(&TWO_STATIONS.replace("duration: 100", "duration: '2 * 60'"));
    window.assert_shows("of 120");
    window.double_click(window.at("Station triage"));
    window.fill("type", "Queue");
    window.assert_shows("There is already a type called Queue.");
    window.fill("type", "Front desk");
    window.assert_has("FrontDesk { id: triage");
    window.press("Remove the Port inlet");
    window.assert_shows("The links to inlet went with it.");
}
