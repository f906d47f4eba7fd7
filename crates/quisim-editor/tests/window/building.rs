//! Whole models, built with pointer and keys alone.

use std::collections::BTreeMap;

use egui::{Key, Role};
use egui_kittest::kittest::Queryable;
use quisim_core::blocks::types;
use quisim_core::graph::{Block, Diagram};
use quisim_core::model::Draft;
use quisim_core::results::overview::{Figure, Settings};
use quisim_core::{Model, Options};

use crate::driver::{CTRL, NONE, Window};

/// Gestures have to set these by themselves.
const IMPLIED: &[&str] = &["numParameters", "numConnectors", "timeAverage", "cumulative"];

fn add(window: &mut Window, block: &Block, index: usize) {
    let place = window.spot(150.0 + 290.0 * (index % 5) as f32, 230.0 + 190.0 * (index / 5) as f32);
    if block.is(types::STEERING) {
        window.click("Steering steering");
    } else if index.is_multiple_of(2) {
        window.drag_from_palette(block.declaration.name.trim_start_matches("Random"), place);
    } else {
        window.double_click(place);
        window.enter(block.declaration.title());
    }
    window.key(NONE, Key::F2);
    window.enter(&block.id);
    for setting in &block.settings {
        let name = setting.attribute.name;
        if block.declaration.attributes.iter().any(|own| own.name == name) && !IMPLIED.contains(&name) {
            if window.harness.query_by_role_and_label(Role::TextInput, name).is_none() {
                window.press("More settings");
            }
            window.fill(name, &setting.value.to_string());
        }
    }
    for (name, default) in [("replications", 1), ("warmup", 0)] {
        if block.is(types::STEERING) && block.settings.iter().all(|setting| setting.attribute.name != name) {
            window.click(&format!("Reset {name} to {default}"));
        }
    }
}

/// An indexed socket that is not there yet is made by dropping the link on the + of its block.
fn link(window: &mut Window, diagram: &Diagram, link: usize) {
    let [from, to] =
        [diagram.source(link), diagram.target(link)].map(|(block, port)| format!("{}.{}", block.id, port.name()));
    let to = if window.shows(&to) { to } else { format!("new input of {}", diagram.target(link).0.id) };
    window.connect(&from, &to);
}

fn results(text: &str) -> BTreeMap<String, String> {
    let model = Model::load(text).unwrap();
    let mut options = Options::default();
    options.replications = Some(2);
    options.duration = Some(3000.0);
    let outcome = model.run(&options).unwrap();
    let blocks =
        outcome.editions[0].blocks.iter().zip(&model.diagram().blocks).filter(|(_, block)| !block.is(types::NOTE));
    blocks.map(|(result, block)| (block.id.clone(), format!("{result:?}"))).collect()
}

fn rebuild(name: &str) {
    let example = quisim_examples::ALL.iter().find(|example| example.name == name).unwrap();
    let diagram = Draft::new(example.text).diagram;
    let mut window = Window::new_model();
    for (index, block) in diagram.blocks.iter().filter(|block| !block.is(types::NOTE)).enumerate() {
        add(&mut window, block, index);
    }
    (0..diagram.links.len()).for_each(|index| link(&mut window, &diagram, index));
    window.key(CTRL, Key::S);
    window.enter("built");

    let saved = std::fs::read_to_string(window.path("built.qml")).unwrap();
    assert_eq!(Draft::new(&saved).diagram.links.len(), diagram.links.len(), "{saved}");
    assert_eq!(results(&saved), results(example.text), "{saved}");
}

#[test]
fn the_call_center_built_by_hand_gives_the_results_of_the_example() {
    rebuild("call-center");
}

#[test]
fn the_packaging_machine_built_by_hand_gives_the_results_of_the_example() {
    rebuild("packaging-machine");
}

/// Drags from a socket to the empty canvas, which opens the list of blocks that fit.
fn ask_for_offers(window: &mut Window, socket: &str, down: f32) {
    window.drag(window.at(socket), window.at(socket) + egui::vec2(50.0, down));
    window.settle();
}

fn take_first_offer(window: &mut Window, socket: &str, down: f32) {
    ask_for_offers(window, socket, down);
    window.key(NONE, Key::Enter);
}

/// The steps of docs/tutorial.md, up to the run.
fn tutorial_model() -> Window {
    let mut window = Window::new_model();
    window.drag(window.at("Arrive"), window.spot(260.0, 260.0));
    window.settle();
    window.press("Kind of duration");
    window.press("exponential");
    window.enter("12.5");
    window.assert_has("EXPO(12.5)");
    take_first_offer(&mut window, "arrive1.outlet", 0.0);
    take_first_offer(&mut window, "queue1.outlet", 0.0);
    window.fill("duration", "EXPO(10)");
    take_first_offer(&mut window, "perform1.outlet", 0.0);
    take_first_offer(&mut window, "queue1.measureWait", 120.0);
    window.press("Steering steering");
    window.fill("duration", "1000000");
    window.fill("unit", "minute");
    window
}

#[test]
fn the_tutorial_ends_in_an_interval_around_the_theory() {
    let mut window = tutorial_model();
    window.key(NONE, Key::F5);
    window.click("Statistics stats1");
    window.settle();
    assert_eq!(Model::load(&window.text()).unwrap().warnings(), []);
    let heading = window.harness.get_by_label_contains("95 % interval").value().unwrap();
    let figures: Vec<f64> = heading.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    assert!((figures[0] - 40.0).abs() < figures[1] && figures[1] < 2.0, "{heading}");
}

/// From runs a tenth as long as the tutorial's.
fn mean_sojourn(window: &Window) -> f64 {
    let model = Model::load(&window.text()).unwrap();
    assert_eq!(model.warnings(), [], "{}", window.text());
    let mut options = Options::default();
    options.duration = Some(100_000.0);
    options.overview = Some(Settings::of(model.diagram()));
    let outcome = model.run(&options).unwrap();
    let blocks = &outcome.editions[0].overview.as_ref().unwrap().blocks;
    blocks.iter().flat_map(|block| &block.readings).find(|it| it.figure == Figure::Sojourn).unwrap().mean
}

/// The steps of docs/tutorial-staff.md.
#[test]
fn the_second_page_of_the_tutorial_shortens_the_sojourn_by_sharing_staff() {
    let mut window = tutorial_model();
    for block in ["Leave leave1", "Statistics stats1"] {
        window.press(block);
        window.key(NONE, Key::Delete);
    }
    ask_for_offers(&mut window, "perform1.outlet", 0.0);
    window.enter("station");
    window.fill("duration", "EXPO(5)");
    window.press("Add a Leave");
    let apart = mean_sojourn(&window);

    window.press("Add to uses");
    window.press("a new Resource");
    window.enter("clerks");
    window.fill("capacity", "2");
    window.connect("Resource clerks", "Perform perform1");
    window.settle();
    let shared = mean_sojourn(&window);

    window.press("Perform perform1");
    window.fill("priority", "1");
    let paperwork_first = mean_sojourn(&window);
    for (found, quoted) in [(apart, 57.8), (shared, 24.9), (paperwork_first, 21.6)] {
        assert!((found / quoted - 1.0).abs() < 0.1, "{found} is far from {quoted} in\n{}", window.text());
    }
    assert!(paperwork_first < shared);
}

#[test]
fn a_line_is_built_and_linked_with_keys_alone() {
    let mut window = Window::new_model();
    for block in ["sink", "source"] {
        window.key(NONE, Key::A);
        window.enter(block);
    }
    window.key(NONE, Key::C);
    window.enter("outlet");
    window.enter("leave");
    window.assert_has("Pipe { from: arrive1.outlet; to: leave1.inlet }");
    window.key(CTRL, Key::F);
    window.enter("pipe");
    window.key(NONE, Key::Delete);
    assert!(!window.text().contains("Pipe"));
}
