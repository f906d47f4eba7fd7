//! Running, watching and exporting.

use std::fs;

use egui::{Event, Key, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::driver::{CTRL, NONE, Window, button};

const BANK: &str = "Arrive { id: door; duration: 10; x: 0; y: 0 } Queue { id: line; x: 160; y: 0 }
    Perform { id: teller; duration: 25; x: 380; y: 0 } Leave { id: exit; x: 560; y: 0 }
    Statistics { id: wait; x: 380; y: 150 } Chart { id: length; x: 380; y: 280 }
    Steering { id: steering; duration: 100; replications: 2; seed: 1; x: 0; y: 150 }
    Pipe { from: door.outlet; to: line.inlet } Pipe { from: line.outlet; to: teller.inlet }
    Pipe { from: teller.outlet; to: exit.inlet }
    Wire { from: line.measureWait; to: wait.parameters[0] } Wire { from: line.measureLoad; to: length.parameters[0] }";

impl Window {
    pub fn press(&mut self, name: &str) {
        self.click(name);
        self.settle();
    }

    pub fn step(&mut self, steps: usize) {
        (0..steps).for_each(|_| self.key(NONE, Key::Period));
    }

    #[track_caller]
    pub fn assert_shows(&self, words: &str) {
        let labels = || {
            self.harness
                .query_all_by_label_contains("")
                .filter_map(|node| node.accesskit_node().label().or(node.value()))
        };
        assert!(self.shows(words), "nothing says {words:?} among {:?}", labels().collect::<Vec<_>>());
    }

    /// Answers the file chooser that is open.
    pub fn saved(&mut self, name: &str) -> Vec<u8> {
        self.settle();
        self.enter(name);
        fs::read(self.path(name)).unwrap()
    }

    fn saved_csv(&mut self, name: &str) -> String {
        self.press("Save results");
        self.press("Table as CSV…");
        String::from_utf8(self.saved(name)).unwrap()
    }

    pub fn set_number(&mut self, name: &str, number: &str) {
        self.click_at(self.harness.get_by_role_and_label(Role::SpinButton, name).rect().center(), NONE);
        self.enter(number);
    }
}

#[test]
fn a_model_is_built_with_the_pointer_stepped_and_exported() {
    let mut window = Window::with("");
    let blocks = [
        ("Arrive", 120.0, 200.0),
        ("Queue", 350.0, 200.0),
        ("Perform", 600.0, 200.0),
        ("Leave", 820.0, 200.0),
        ("Report", 650.0, 420.0),
    ];
    for (name, x, y) in blocks {
        window.drag_from_palette(name, window.spot(x, y));
    }
    for (from, to) in [("arrive", "queue"), ("queue", "perform"), ("perform", "leave")] {
        window.connect(&format!("{from}1.outlet"), &format!("{to}1.inlet"));
    }
    window.connect("queue1.measureWait", "report1.parameters[0]");
    for (block, duration) in [("Arrive arrive1", "10"), ("Perform perform1", "12.5")] {
        window.click(block);
        window.fill("duration", duration);
    }
    // The start, then arrivals at 0, 10, 20 and 30, and ends of service at 12.5, 25 and 37.5.
    (0..8).for_each(|_| window.press("Step"));
    window.assert_shows("#4 moves from queue1 to perform1");
    window.press("Results");
    window.press("report1");
    let rows = ["0,0", "12.5,2.5", "25,5", "37.5,7.5"].map(|row| format!("0,0,0,{row},queue1 wait\n"));
    assert_eq!(window.saved_csv("a.csv"), format!("ed,rep,p,time,v,input\n{}", rows.concat()));
    window.assert_has("id: report1; clearBetweenReplications: false; clearBetweenEditions: false");
    window.command("semicolons");
    assert!(window.saved_csv("b.csv").ends_with("\n0;0;0;37,5;7,5;queue1 wait\n"));
}

#[test]
fn a_report_that_clears_says_so_and_a_click_keeps_all_runs() {
    let mut window = Window::with(&BANK.replace("Statistics", "Report"));
    for button in ["Run to end", "Results", "wait"] {
        window.press(button);
    }
    window.assert_shows("replication 1 of 0–1 only");
    window.assert_shows("4 rows");
    window.press("Keep all runs");
    window.assert_shows("8 rows");
    assert!(!window.shows("2 of 2 only"));
}

#[test]
fn problems_has_the_warnings_of_the_run_and_those_still_inside() {
    let mut window = Window::with(BANK);
    window.press("Run to end");
    window.press("Problems (1)");
    window.assert_shows("Still inside at the end: 14 entities");
    window.press("teller has a load of 1 or more: line grows without end, and results depend on the length of the run");
    window.fill("duration", "5");
    window.press("Problems");
    assert!(!window.shows("Still inside"));
}

#[test]
fn a_step_is_told_and_a_wait_explained_both_ways() {
    let mut window = Window::with(BANK);
    window.step(4);
    for words in ["t = 20.00 of 100", "25  teller  service of #1 ends", "100  run ends", "line sends L = 2 to length"] {
        window.assert_shows(words);
    }
    window.press("#3 moves from door to line");
    window.assert_shows("Why is #2 waiting?");
    window.assert_shows("teller is full");
    window.key(NONE, Key::Escape);
    window.key(NONE, Key::Comma);
    window.assert_shows("door creates #2");
    window.click("Queue line");
    window.press("Entities");
    window.click_at(window.harness.get_by_label_contains("#2  has waited 0").rect().center(), NONE);
    window.step(2);
    window.assert_shows("10  moves from door to line, stays 15");
    window.assert_shows("25  moves from line to teller");
}

#[test]
fn animating_reaches_the_results_of_running() {
    let mut window = Window::with(&BANK.replace("seed: 1", "seed: 1; speed: 0.5"));
    let mut tables = Vec::new();
    for key in [Key::Space, Key::F5] {
        window.key(NONE, key);
        window.click("Statistics wait");
        window.press("Results");
        tables.push(window.saved_csv(&format!("{key:?}.csv")));
    }
    assert!(tables[0] == tables[1] && tables[0].contains("mean,,22.5,0"), "{tables:?}");
}

#[test]
fn only_an_edit_of_the_meaning_dates_the_results() {
    let mut window = Window::with(BANK);
    window.key(NONE, Key::F5);
    window.assert_shows("teller, load 1");
    window.drag(window.at("Queue line"), window.at("Queue line") + egui::vec2(0.0, -40.0));
    window.fill("id", "row");
    window.assert_shows("row, length");
    window.click("Statistics wait");
    window.press("More settings");
    window.fill("warmupWidth", "50");
    window.assert_shows("37.5");
    assert!(!window.shows("out of date"));
    window.click("Perform teller");
    window.fill("duration", "5");
    window.assert_shows("out of date");
    window.key(CTRL, Key::Z);
    assert!(!window.shows("out of date"));
}

#[test]
fn the_overview_takes_a_time_to_serve_within_and_the_warm_up_of_the_setup() {
    let mut window = Window::with(BANK);
    window.key(NONE, Key::F5);
    window.assert_shows("served at once 25.0 %");
    window.set_number("Served within", "20");
    window.assert_shows("served within 20 50.0 %");
    window.click("Setup");
    window.fill("warmup", "60");
    window.key(NONE, Key::F5);
    window.assert_shows("served within 20 0.0 %");
}

#[test]
fn a_run_pauses_at_a_breakpoint_an_error_and_a_deadlock() {
    let mut window = Window::with(BANK);
    window.click("Queue line");
    window.press("Add a breakpoint");
    window.press("When line length meets a condition");
    window.harness.set_size(egui::vec2(1280.0, 720.0));
    window.settle();
    let remove = window.rect("Remove the breakpoint");
    assert!(remove.right() < window.rect("Canvas").right(), "{remove:?}");
    window.harness.set_size(egui::vec2(1920.0, 1200.0));
    window.settle();
    window.set_number("Limit to pause at", "2");
    window.key(NONE, Key::F5);
    window.assert_shows("Paused: line length > 2.");
    window.assert_shows("t = 40.00 of 100");

    let broken =
        "Function { id: f; code: 'if (P[0] > 1) nothing()' } Wire { from: line.measureLoad; to: f.parameters[0] }";
    let mut window = Window::with(&format!("{BANK} {broken}"));
    window.key(NONE, Key::F5);
    window.assert_shows("Error at time 20");
    window.assert_shows("door creates #3");

    let mut window =
        Window::with(&BANK.replace("to: exit.inlet", "to: line.inlet").replace("id: line;", "id: line; capacity: 1;"));
    window.key(NONE, Key::F5);
    window.assert_shows("wait for each other");
}

#[test]
fn a_number_input_is_edited_on_the_canvas_and_replayed() {
    let knob = "NumberInput { id: knob; initValue: 25; lower: 2; x: 160; y: 300 }
        Wire { from: knob.measureValue; to: teller.parameterDuration }";
    let text = format!("{BANK} {knob}");
    let mut window = Window::with(&text);
    window.step(3);
    window.set_number("Value of knob", "-5");
    window.step(2);
    window.assert_shows("27  teller  service of #2 ends");
    (0..4).for_each(|_| window.key(NONE, Key::Comma));
    window.step(4);
    window.assert_shows("27  teller  service of #2 ends");
    assert_eq!(window.text(), text);
}

#[test]
fn the_setup_edits_steering_and_draws_new_numbers() {
    let mut window = Window::with(quisim_examples::find("mm1").unwrap().text);
    window.press("Setup");
    window.fill("duration", "2000");
    window.assert_has("duration: 2000;");
    window.key(NONE, Key::Escape);
    let mut tables = Vec::new();
    for command in ["Run to the end", "New random numbers"] {
        window.command(command);
        tables.push(window.saved_csv(&format!("{command}.csv")));
    }
    assert_ne!(tables[0], tables[1]);
}

#[test]
fn pictures_tables_and_the_page_are_saved() {
    let mut window = Window::with(BANK);
    window.key(NONE, Key::F5);
    for (command, name, start) in [
        ("report as HTML", "a.html", "<!DOCTYPE"),
        ("tables as xlsx", "a.xlsx", "PK"),
        ("picture as SVG", "a.svg", "<svg"),
    ] {
        window.command(command);
        assert!(window.saved(name).starts_with(start.as_bytes()), "{name}");
    }
    window.double_click(window.at("Chart length"));
    window.press("Save results");
    window.press("Plot as SVG…");
    assert!(String::from_utf8(window.saved("plot.svg")).unwrap().contains("line length"));
}

#[test]
fn the_time_line_scrubs_and_a_replication_is_replayed() {
    let mut window = Window::with(BANK);
    window.press("Time line");
    window.assert_shows("t = 50.00 of 100");
    window.key(NONE, Key::F5);
    window.press("Replay a replication: replication 1 of 0–1 · seed 1");
    window.press("Go to its start");
    window.assert_shows("t = 0.00 of 100");
    window.assert_shows("replication 0 of 0–1");
    window.drag(window.at("Time line"), window.rect("Time line").right_center());
    window.settle();
    window.assert_shows("t = 100.00 of 100");
}

#[test]
fn a_tap_within_one_frame_moves_the_time_line() {
    let mut window = Window::with(BANK);
    let middle = window.at("Time line");
    window.send([egui::Event::PointerMoved(middle)]);
    window.send([true, false].map(|is_down| crate::driver::button(middle, is_down)));
    window.settle();
    window.assert_shows("t = 50.00 of 100");
}

/// Nothing waits for the worker here, so its answers meet a model that has changed in the meantime.
#[test]
fn edits_in_the_middle_of_a_run_never_panic_and_leave_its_results_right() {
    let plain = [Key::Period, Key::Period, Key::Comma, Key::Space, Key::F5, Key::F9, Key::Delete, Key::ArrowDown];
    let with_ctrl = [Key::Z, Key::Z, Key::D, Key::Num5, Key::Num6, Key::Num7];
    let keys: Vec<_> = plain.map(|key| (NONE, key)).into_iter().chain(with_ctrl.map(|key| (CTRL, key))).collect();
    let text = format!("Note {{ id: first; x: 0; y: 300 }} {BANK}");
    for seed in 0..2 {
        let (mut window, mut random) = (Window::with(&text), Pcg64::seed_from_u64(seed));
        let parts: Vec<_> =
            window.harness.query_all_by_role(Role::GraphicsObject).map(|node| node.rect().center()).collect();
        for _ in 0..70 {
            let &(modifiers, key) = keys.choose(&mut random).unwrap();
            if key == Key::Delete || random.random_bool(0.15) {
                let place = if random.random_bool(0.5) { parts[0] } else { *parts.choose(&mut random).unwrap() };
                window.send([Event::PointerMoved(place), button(place, true), button(place, false)]);
            }
            window.send([true, false].map(|pressed| Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers,
            }));
        }
        window.click("Stop");
        window.key(NONE, Key::Escape);
        while window.text() != text {
            window.key(CTRL, Key::Z);
        }
        window.press("Events");
        while window.shows("Remove the breakpoint") {
            window.press("Remove the breakpoint");
        }
        window.key(NONE, Key::F5);
        window.click("Statistics wait");
        window.settle();
        window.assert_shows("22.5");
    }
}
