//! Whole models, built with pointer and keys alone.

use std::collections::BTreeMap;

use egui::{Key, Role};
use egui_kittest::kittest::Queryable;
use quisim_core::blocks::types;
use quisim_core::graph::{Block, Diagram};
use quisim_core::model::Draft;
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

/// The steps of docs/tutorial.md.
#[test]
fn the_tutorial_ends_in_an_interval_around_the_theory() {
    let mut window = Window::new_model();
    window.drag(window.at("Arrive"), window.spot(260.0, 260.0));
    for (socket, across, down, mean) in [
        ("arrive1.outlet", 50.0, 0.0, None),
        ("queue1.outlet", 50.0, 0.0, None),
        ("perform1.outlet", 50.0, 0.0, None),
        ("arrive1.parameterDuration", -50.0, 0.0, Some("12.5")),
        ("perform1.parameterDuration", -30.0, -150.0, Some("10")),
        ("queue1.measureWait", 60.0, 120.0, None),
    ] {
        window.drag(window.at(socket), window.at(socket) + egui::vec2(across, down));
        window.settle();
        window.key(NONE, Key::Enter);
        mean.into_iter().for_each(|mean| window.fill("mean", mean));
    }
    window.click("Steering steering");
    window.fill("duration", "100000");
    window.key(NONE, Key::F5);
    window.click("Statistics stats1");
    window.settle();
    assert_eq!(Model::load(&window.text()).unwrap().warnings(), []);
    let heading = window.harness.get_by_label_contains("95 % interval").value().unwrap();
    let figures: Vec<f64> = heading.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    assert!((figures[0] - 40.0).abs() < figures[1] && figures[1] < 5.0, "{heading}");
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
