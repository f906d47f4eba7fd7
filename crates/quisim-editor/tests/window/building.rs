//! Whole models, built with pointer and keys alone.

use std::collections::BTreeMap;

use egui::{Key, Role};
use egui_kittest::kittest::Queryable;
use quisim_core::graph::{Block, Graph};
use quisim_core::model::Draft;
use quisim_core::{Model, Options};

use crate::driver::{CTRL, NONE, Window};

/// Gestures have to set these by themselves.
const IMPLIED: &[&str] = &["numParameters", "numConnectors", "timeAverage", "cumulative"];

fn add(window: &mut Window, block: &Block, index: usize) {
    let place = window.spot(150.0 + 290.0 * (index % 5) as f32, 230.0 + 190.0 * (index / 5) as f32);
    if block.is("Steering") {
        window.click("Steering steering");
    } else if index.is_multiple_of(2) {
        let entry =
            window.harness.get_by_role_and_label(Role::Button, block.declaration.name.trim_start_matches("Random"));
        window.drag(entry.rect().center(), place);
    } else {
        window.double_click(place);
        window.enter(block.declaration.title());
    }
    window.key(NONE, Key::F2);
    window.enter(&block.id);
    for setting in &block.settings {
        let name = setting.attribute.name;
        if block.declaration.attributes.iter().any(|own| own.name == name) && !IMPLIED.contains(&name) {
            window.fill(name, &setting.value.to_string());
        }
    }
    if block.is("Steering") && block.settings.iter().all(|setting| setting.attribute.name != "replications") {
        window.click("Reset replications to 1");
    }
}

/// An indexed socket that is not there yet is made by dropping the link on the + of its block.
fn link(window: &mut Window, graph: &Graph, link: usize) {
    let [from, to] =
        [graph.source(link), graph.target(link)].map(|(block, port)| format!("{}.{}", block.id, port.name()));
    let to = if window.shows(&to) { to } else { format!("new input of {}", graph.target(link).0.id) };
    window.connect(&from, &to);
}

fn results(text: &str) -> BTreeMap<String, String> {
    let model = Model::load(text).unwrap();
    let mut options = Options::default();
    options.replications = Some(2);
    options.duration = Some(3000.0);
    let outcome = model.run(&options).unwrap();
    let blocks = outcome.editions[0].blocks.iter().zip(&model.graph().blocks).filter(|(_, block)| !block.is("Note"));
    blocks.map(|(result, block)| (block.id.clone(), format!("{result:?}"))).collect()
}

fn rebuild(name: &str) {
    let example = quisim_examples::ALL.iter().find(|example| example.name == name).unwrap();
    let graph = Draft::new(example.text).graph;
    let mut window = Window::new_model();
    for (index, block) in graph.blocks.iter().filter(|block| !block.is("Note")).enumerate() {
        add(&mut window, block, index);
    }
    (0..graph.links.len()).for_each(|index| link(&mut window, &graph, index));
    window.key(CTRL, Key::S);
    window.enter("built");

    let saved = std::fs::read_to_string(window.path("built.qml")).unwrap();
    assert_eq!(Draft::new(&saved).graph.links.len(), graph.links.len(), "{saved}");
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
}
