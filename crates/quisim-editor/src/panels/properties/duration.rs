//! The field for a time that is read for each use: fixed, drawn, fitted to data or worked out.

use egui::Ui;
use quisim_core::blocks::types;
use quisim_core::declaration::{Attribute, Evaluation, Kind, Role};
use quisim_core::graph::Level;
use quisim_core::graph::{Attributes, Block};

use super::draw::{UNIT_WIDTH, Value, Way};
use super::form::{Form, VARY_WIDTH, beside_reset, inner_line, sized, word};
use super::menu::{self, Entry};
use super::{attribute, reading, roster};
use crate::document::edit::{self, Round};
use crate::document::formula::Piece;
use crate::document::session::StudyRequest;
use crate::document::{Document, Part};

#[derive(Clone, Copy)]
enum Choice {
    Way(Way),
    Fit,
    Replay,
    /// The time of the step that a Route has sent the entity to.
    FromRoute,
    /// An Arrive's rate takes the place of its gaps.
    Rate(Round),
}

pub(super) fn is_one(block: &Block, attribute: &Attribute) -> bool {
    let is_per_use = block.declaration.evaluation(attribute).is_some_and(|it| it != Evaluation::Followed);
    attribute.kind == Kind::NonNegativeReal && is_per_use && !matches!(block.role(), Role::Random | Role::Steering)
}

pub(super) fn show(ui: &mut Ui, form: &mut Form, attribute: &'static Attribute) {
    let Some((level, index)) = form.block() else { return };
    let (block, part, name) = (&level.diagram.blocks[index], Part::Block(index), attribute.name);
    let write = |document: &mut Document, text: &str| {
        edit::set_unwired(document, index, name, attribute::read(document, part, attribute, text)?.as_ref())
    };
    let counts_jobs = name == "uptime" && &*block.text("clock") == "jobs";
    let unit = if counts_jobs { "jobs" } else { level.diagram.unit().map_or("", |unit| unit.symbol()) };
    let text = reading::shown(attribute.kind, &block.constant(name));
    let value = Value { name, text, unit, attribute: Some(attribute), write: &write };
    let (way, wire) = (value.way(ui, form), block.wire_into(name));

    let mut choice = None;
    form.attribute_row(ui, attribute, |ui, form| {
        let current = if wire.is_some() { "by a wire" } else { way.name() };
        beside_reset(ui, 0.0, |ui| {
            choice = menu::dropdown(ui, &format!("Kind of {name}"), current, || entries(&level, block))
        });
        form.reset_button(ui, part, attribute);
    });
    if let Some(wire) = wire {
        inner_line(ui, |ui| form.source(ui, wire));
    } else {
        inner_line(ui, |ui| {
            sized(ui, ui.available_width() - UNIT_WIDTH - VARY_WIDTH - 6.0, |ui| {
                form.control(ui, part, attribute, block.setting(name).map(|setting| &setting.value));
            });
            word(ui, UNIT_WIDTH, unit);
            form.vary_button(ui, name, name, Piece::Whole);
        });
        form.refusal(ui, name);
        let error = form.take_error(index, name);
        if !value.offer_correction(ui, form) {
            error.iter().for_each(|error| form.problem(ui, error));
        }
        value.details(ui, form);
    }
    match choice {
        Some(Choice::Way(way)) => value.choose(ui, form, way),
        Some(Choice::Fit) => form.session.wanted_study = Some(StudyRequest::Fit(form.key, Some(attribute))),
        Some(Choice::FromRoute) => _ = form.session.attempt(|document| write(document, "entity.time")),
        Some(Choice::Replay) => form.session.wanted_study = Some(StudyRequest::Replay),
        Some(Choice::Rate(round)) => {
            let gap = block.setting(name).and(value.mean());
            roster::add(form, index, "rate", round, gap.map(f64::recip));
        }
        None => {}
    }
}

fn entries(level: &Level, block: &Block) -> Vec<Entry<Choice>> {
    let mut entries = Way::entries(Choice::Way);
    if block.is(types::ARRIVE) {
        entries.extend(roster::entries(Choice::Rate));
    }
    if block.role() == Role::Server && level.whole.blocks.iter().any(|other| other.is(types::ROUTE)) {
        entries.push(Entry::new(
            Choice::FromRoute,
            "from the route",
            "The time that the Route's table has for this step.",
        ));
    }
    entries.push(Entry::new(Choice::Fit, "fit to data…", "Finds the distribution of your measurements."));
    if edit::can_replay(block) {
        entries.push(Entry::new(Choice::Replay, "replay data…", "Takes the times from measurements, in their order."));
    }
    entries
}
