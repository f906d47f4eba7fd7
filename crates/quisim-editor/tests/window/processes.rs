//! What blocks show on the canvas, and watching a model with formulas and Resources.

use egui::{Key, Rect, Shape};
use egui_kittest::kittest::Queryable;

use crate::driver::{NONE, Window};

/// The nurse is with #1 from 0 to 25. Patients come every 10 minutes.
const WARD: &str = "Steering { duration: 100; unit: 'minute' }
    Resource { id: beds; capacity: 3 } Resource { id: nurse }
    Arrive { id: door; duration: 10 } Queue { id: lobby } Seize { id: admit; resources: ['beds'] } Queue { id: inBed }
    Perform { id: treat; uses: ['nurse']; duration: '20 + 5' } Leave { id: home }
    Pipe { from: door.outlet; to: lobby.inlet } Pipe { from: lobby.outlet; to: admit.inlet }
    Pipe { from: admit.outlet; to: inBed.inlet } Pipe { from: inBed.outlet; to: treat.inlet }
    Pipe { from: treat.outlet; to: home.inlet }";

/// Both places of the mill fail at 15, one with #1 on it. The fitter mends one until 21, and the other until 27.
const SHOP: &str = "Steering { duration: 100 } Resource { id: fitter }
    Arrive { id: orders; duration: 50 } Perform { id: mill; capacity: 2; duration: 20 } Leave { id: done }
    Downtime { id: wear; target: 'mill'; uptime: 15; downtime: 6; uses: ['fitter'] }
    Pipe { from: orders.outlet; to: mill.inlet } Pipe { from: mill.outlet; to: done.inlet }";

impl Window {
    /// What the last frame has painted on a block.
    fn shapes_on(&self, block: &str) -> Vec<&Shape> {
        let area = self.rect(block);
        let shapes = self.harness.output().shapes.iter().map(|clipped| &clipped.shape);
        shapes.filter(|shape| area.contains_rect(shape.visual_bounding_rect())).collect()
    }

    fn texts_on(&self, block: &str) -> Vec<&str> {
        let texts = self.shapes_on(block).into_iter().filter_map(|shape| match shape {
            Shape::Text(text) => Some(text.galley.text()),
            _ => None,
        });
        texts.collect()
    }

    #[track_caller]
    pub fn assert_painted(&self, block: &str, text: &str) {
        assert!(self.texts_on(block).contains(&text), "{block} has no {text:?} in {:?}", self.texts_on(block));
    }

    fn press_containing(&mut self, words: &str) {
        self.click_at(self.harness.get_by_label_contains(words).rect().center(), NONE);
        self.settle();
    }
}

#[test]
fn a_block_declared_in_one_file_has_its_icon_size_warning_and_entities() {
    let mut window = Window::with(
        "Steering { duration: 50; speed: 0.05 } Arrive { id: door; duration: 100; symbol: 'Z' } Turnstile { id: gate }
         Pipe { from: door.outlet; to: gate.inlet }",
    );
    let (gate, zoom) = (window.rect("Turnstile gate"), window.rect("Arrive door").height() / 80.0);
    assert_eq!((gate.size() / zoom).round(), egui::vec2(170.0, 120.0));
    let header = Rect::from_min_size(gate.min, egui::vec2(24.0, 24.0) * zoom);
    let icon =
        window.shapes_on("Turnstile gate").into_iter().filter(|it| header.contains_rect(it.visual_bounding_rect()));
    assert_eq!(icon.count(), 4, "three lines and a dot");
    window.press("Problems (1)");
    window.assert_shows("outlet O of gate is a dead end");
    assert!(!window.texts_on("Turnstile gate").contains(&"Z"));
    window.key(NONE, Key::Space);
    window.assert_painted("Turnstile gate", "Z");
}

#[test]
fn steps_show_their_times_and_chips_and_resources_their_units_both_ways() {
    let mut window = Window::with(WARD);
    window.assert_painted("Resource beds", "3 units");
    window.step(4);
    for (block, text) in [
        ("Arrive door", "every 10 min"),
        ("Seize admit", "beds"),
        ("Perform treat", "takes 20 + 5"),
        ("Perform treat", "nurse"),
        ("Resource beds", "3 of 3 working"),
        ("Resource nurse", "1 of 1 working"),
    ] {
        window.assert_painted(block, text);
    }
    window.key(NONE, Key::Comma);
    window.assert_painted("Resource beds", "2 of 3 working");
}

#[test]
fn the_account_tells_of_claims_and_units_and_a_wait_is_followed_to_their_holder() {
    let mut window = Window::with(WARD);
    let edge = window.rect("Canvas").center_bottom() + egui::vec2(0.0, 4.0);
    window.drag(edge, edge - egui::vec2(0.0, 300.0));
    window.step(3);
    window.assert_shows("#2 takes 1 of beds");
    window.assert_shows("treat has #2 wait for 1 of nurse");
    window.press("Queue inBed");
    window.assert_shows("Why is #2 waiting?");
    window.assert_shows("needs 1 of nurse; it is with #1 at treat until");
    window.step(2);
    window.assert_shows("#1 frees 1 of nurse");
    window.assert_shows("#1 frees 1 of beds");
    window.assert_shows("treat is granted 1 of nurse for #2");
}

#[test]
fn a_resource_lists_its_holders_and_a_journey_their_units() {
    let mut window = Window::with(WARD);
    window.step(3);
    window.press("Resource beds");
    window.press("Entities");
    window.assert_shows("holds 1 of beds,  holds 1 of nurse");
    window.assert_shows("#2  in inBed, has waited");
    window.press_containing("#1  in treat, running");
    window.step(2);
    for leg in
        ["takes 1 of beds", "takes 1 of nurse", "admit, inBed, stays 25 min", "frees 1 of nurse", "frees 1 of beds"]
    {
        window.assert_shows(leg);
    }
}

#[test]
fn breakpoints_pause_at_failures_and_claims_and_failed_places_show() {
    let mut window = Window::with(SHOP);
    window.press("Downtime wear");
    window.key(NONE, Key::F9);
    (0..2).for_each(|_| window.key(NONE, Key::F5));
    window.assert_shows("Paused: wear takes a unit down.");
    window.assert_shows("wear claims 1 of fitter for the repair");
    window.assert_painted("Perform mill", "2 down, 1 halted");
    window.assert_painted("Downtime wear", "2 down");
    window.press("Resource fitter");
    window.key(NONE, Key::F9);
    window.key(NONE, Key::F5);
    window.assert_shows("Paused: a unit of fitter is taken.");
    window.assert_shows("wear puts unit 0 of mill back in service");
    window.assert_shows("a repair takes 1 of fitter");
    window.assert_painted("Perform mill", "1 down");
}

#[test]
fn many_units_are_counted() {
    let mut window = Window::with(
        "Steering { duration: 100 } Resource { id: looms; capacity: 500 }
         Downtime { id: wear; target: 'looms'; uptime: 15; downtime: 6 }",
    );
    window.step(3);
    window.assert_painted("Resource looms", "0 working, 2 down");
    assert!(window.shapes_on("Resource looms").len() < 30);
}

#[test]
fn a_formula_follows_a_live_edit_also_in_a_replay() {
    let staffed =
        WARD.replace("id: nurse", "id: nurse; capacity: 'staff'").replace("uses:", "capacity: 'staff'; uses:");
    let mut window = Window::with(
        &format!("{staffed} NumberInput {{ id: staff; initValue: 1 }}").replace("'staff'", "'VAR(\"staff\")'"),
    );
    window.step(3);
    window.assert_painted("Perform treat", "1 of 1 busy");
    window.set_number("Value of staff", "2");
    window.assert_painted("Resource nurse", "2 of 2 working");
    window.assert_painted("Perform treat", "2 of 2 busy");
    window.key(NONE, Key::Comma);
    window.assert_painted("Resource nurse", "1 of 1 working");
    window.step(1);
    window.assert_painted("Resource nurse", "2 of 2 working");
}
