//! Populations and subscripts in the window.

use egui::Key;

use crate::driver::{NONE, Window};

const MODEL: &str = r#"Space { id: yard; size: [1, 1]; x: 40; y: 200 }
Population { id: hens; count: 1; space: "yard"; attributes: ["eggs"]; x: 40; y: 40 }
State { id: sitting; x: 240; y: 40 }
Transition { id: lay; timeout: 5; action: "self.eggs++"; x: 440; y: 40 }
Steering { id: steering; duration: 100; seed: 1; x: 440; y: 300 }
Pipe { from: hens.outlet; to: sitting.inlet }
Pipe { from: sitting.outlet; to: lay.inlet }
Pipe { from: lay.outlet; to: sitting.inlet }
"#;

#[test]
fn a_clicked_agent_tells_what_it_waits_for_and_follows_steps_both_ways() {
    let mut window = Window::with(MODEL);
    window.key(NONE, Key::V);
    (0..2).for_each(|_| window.key(NONE, Key::Period));
    let place = window.at("Place of yard");
    window.click_at(place, NONE);
    // The frame after the click asks the worker for the agent.
    window.settle();
    window.assert_shows("hens#0: state = sitting, x = 0, y = 0, heading = 0, eggs = 1. Next: lay at 10.");
    window.key(NONE, Key::Comma);
    window.assert_shows("eggs = 0. Next: lay at 5.");
}

#[test]
fn the_properties_pane_sets_a_space_a_condition_and_dimensions() {
    let model = MODEL.replace("space: \"yard\"; ", "") + "Stock { id: feed; x: 700; y: 40 }\n";
    let mut window = Window::with(&model);
    window.click("Population hens");
    window.press("Choose space");
    window.press("yard");
    assert!(window.text().contains("space: \"yard\""), "{}", window.text());
    window.click("Transition lay");
    window.fill("condition", "self.eggs < 3");
    assert!(window.text().contains("condition: \"self.eggs < 3\""), "{}", window.text());
    window.click("Stock feed");
    window.press("More settings");
    window.press("Add to dimensions");
    window.press("a new Dimension");
    assert!(
        window.text().contains("dimensions: [\"dimension1\"]") && window.text().contains("Dimension {"),
        "{}",
        window.text()
    );
}
