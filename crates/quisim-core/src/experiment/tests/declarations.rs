//! Walks every declaration: each attribute loads, and each socket connects.

use super::*;
use crate::base::value::Datum;
use crate::declaration::{Attribute, Declaration, Kind, Preset, Role};
use crate::graph::Attributes;
use crate::lang::write_constant;
use crate::model::Draft;

fn sample(attribute: &Attribute) -> Datum {
    let candidates: [Datum; 6] = [1.0.into(), 0.5.into(), Datum::Bool(true), "red".into(), "1".into(), "".into()];
    match attribute.preset {
        _ if let Kind::OneOf(words, _) = attribute.kind => words[0].into(),
        Preset::None | Preset::Derived(_) if attribute.kind == Kind::Numbers => {
            Datum::List([1.0.into(), 2.0.into()].into())
        }
        _ if matches!(attribute.kind, Kind::IndexRows | Kind::FormulaRows) => {
            Datum::List([Datum::List([1.0.into()].into())].into())
        }
        Preset::None | Preset::Derived(_) => {
            candidates.into_iter().find(|value| attribute.accept(value).is_ok()).unwrap()
        }
        _ => attribute.default_value(),
    }
}

#[test]
fn every_attribute_loads_under_each_of_its_names() {
    for declaration in blocks::declarations() {
        for attribute in declaration.all_attributes() {
            let value = attribute.accept(&sample(attribute)).expect("a default fits its own type");
            for (kind, key) in [declaration.name]
                .into_iter()
                .chain(declaration.other_name)
                .flat_map(|kind| [attribute.name].into_iter().chain(attribute.other_name).map(move |key| (kind, key)))
            {
                let draft = Draft::new(&format!("{kind} {{ id: it; {key}: {} }}", write_constant(&value)));
                let setting = draft.diagram.blocks[0].setting(attribute.name);
                assert_eq!(
                    setting.map(|setting| &setting.value),
                    Some(&value),
                    "{kind}.{key}: {:?}",
                    draft.diagnostics
                );
            }
        }
    }
}

/// A block whose socket fits the given one, and that socket's name.
fn counterpart(declaration: &Declaration, side: Side) -> (&'static str, &'static str) {
    match (declaration.name, side) {
        ("Stock", Side::Inlet) => ("Flow", "outlet"),
        ("Stock", Side::Outlet) => ("Flow", "inlet"),
        ("Flow", Side::Inlet) => ("Stock", "outlet"),
        ("Flow", Side::Outlet) => ("Stock", "inlet"),
        (_, Side::Inlet) => ("Arrive", "outlet"),
        (_, Side::Outlet) => ("Perform", "inlet"),
        (_, Side::Input) => ("NumberInput", "measureValue"),
        (_, Side::Measure) => ("Report", "parameters[0]"),
    }
}

#[test]
fn every_socket_connects_and_its_block_runs() {
    for declaration in blocks::declarations() {
        if declaration.role.is_in_chart() {
            // They need a whole chart, and the cases use each of their sockets.
            continue;
        }
        let alone = format!("{} {{ id: it }}\n", declaration.name);
        let block = Draft::new(&alone).diagram.blocks[0].clone();
        for (side, port) in
            Side::ALL.into_iter().flat_map(|side| block.ports(side).iter().map(move |port| (side, port)))
        {
            let (kind, socket) = counterpart(declaration, side);
            let mut ends = [format!("it.{}", port.name()), format!("other.{socket}")];
            if !side.is_source() {
                ends.reverse();
            }
            let link = if side.carries_entities() { "Pipe" } else { "Wire" };
            let text = format!("{alone}{kind} {{ id: other }}\n{link} {{ from: {}; to: {} }}", ends[0], ends[1]);
            let model = load(&text);
            assert_eq!(model.diagram().links.len(), 1, "{text}");
            let options = Options { duration: Some(5.0), ..Options::default() };
            assert_eq!(model.run(&options).err(), None, "{text}");
        }
    }
}

#[test]
fn every_block_has_the_facets_that_its_role_needs() {
    let chart = "Population { id: a } State { id: b } Transition { id: c; rate: 1 }";
    let chart = Experiment::new(&load(&format!("{chart}{}", pipes(&["a > b > c"]))), &Options::default());
    let [population, state, transition] = [0, 1, 2].map(|block| chart.sim.behaviour(block));
    assert!(
        [population, transition].iter().all(|it| it.charted().is_some() && it.receiver().is_some())
            && state.sender().is_some()
    );
    for declaration in blocks::declarations().filter(|declaration| !declaration.role.is_in_chart()) {
        let model = load(&format!("{} {{}}", declaration.name));
        let experiment = Experiment::new(&model, &Options { keep_charts: true, ..Options::default() });
        let (it, role) = (experiment.sim.behaviour(0), declaration.role);
        let is_entered = role.handles_entities() && role != Role::Source;
        let has_all = it.entrance().is_some() == is_entered
            && it.sender().is_some() == role.holds_entities()
            && it.receiver().is_some() == (is_entered && role != Role::Passage)
            && it.passage().is_some() == matches!(role, Role::Passage | Role::Line)
            && it.server().is_some() == matches!(role, Role::Server | Role::Resource)
            && it.integrand().is_some() == role.is_continuous()
            && it.gauged().is_some() != declaration.figures.is_empty()
            && (it.reactive().is_some() || role != Role::Function)
            && (it.recorder().is_some() && it.listener().is_some() || role != Role::Observer);
        assert!(has_all, "{} lacks a facet, or has one that its role rules out", declaration.name);
    }
}

#[test]
fn every_declaration_explains_itself() {
    for declaration in blocks::declarations() {
        let block = Draft::new(&format!("{} {{}}", declaration.name)).diagram.blocks[0].clone();
        let ports = Side::ALL.into_iter().flat_map(|side| block.ports(side)).map(|port| block.port_help(port));
        let attributes = declaration.all_attributes().map(|attribute| attribute.help);
        for help in [declaration.summary, declaration.help].into_iter().chain(attributes).chain(ports) {
            assert!(help.ends_with('.'), "{}: \"{help}\" is no sentence", declaration.name);
        }
    }
}
