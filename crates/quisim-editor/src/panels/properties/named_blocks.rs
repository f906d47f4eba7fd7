//! Attributes that name blocks: a list of Resources or Dimensions, a Downtime's target, a Space, and a machine's breakdowns.

use egui::Ui;
use quisim_core::base::value::Datum;
use quisim_core::blocks::types;
use quisim_core::declaration::{Attribute, Kind, Role};
use quisim_core::graph::{Attributes, Block, Diagram};

use super::field::Lines;
use super::form::{Form, beside_reset, inner_line, remove_button, row, sized, word};
use super::menu::{self, Entry};
use super::reading;
use crate::document::{Part, edit};

/// The blocks that the attribute could name.
fn fitting<'a>(diagram: &'a Diagram, attribute: &Attribute) -> impl Iterator<Item = (usize, &'a Block)> + use<'a> {
    let roles: &[Role] = if let Kind::Block(roles, _) | Kind::Blocks(roles, _) = attribute.kind { roles } else { &[] };
    diagram.blocks.iter().enumerate().filter(move |(_, block)| roles.contains(&block.role()))
}

pub(super) fn resources(ui: &mut Ui, form: &mut Form, attribute: &'static Attribute) {
    let Some((level, index)) = form.block() else { return };
    let (diagram, block) = (&level.diagram, &level.diagram.blocks[index]);
    let (needs, listed) =
        (edit::needs(block), if attribute.name == "dimensions" { types::DIMENSION } else { types::RESOURCE });
    let entries = || {
        let others = fitting(diagram, attribute).filter(|(_, other)| needs.iter().all(|need| need.id != other.id));
        let new = Entry::new(None, format!("a new {}", listed.name), listed.summary);
        others.map(|(other, block)| Entry::new(Some(other), &block.id, "")).chain([new]).collect()
    };
    let current = match form.default_text(attribute) {
        _ if !needs.is_empty() => "add another…".to_owned(),
        default if default.is_empty() => "add…".to_owned(),
        default => default,
    };
    let mut choice = None;
    form.attribute_row(ui, attribute, |ui, _| {
        beside_reset(ui, 0.0, |ui| {
            choice = menu::dropdown(ui, &format!("Add to {}", attribute.name), &current, entries)
        });
    });
    for (place, need) in needs.iter().enumerate() {
        let (name, resource) = (format!("amount of {}", need.id), diagram.find(&need.id));
        inner_line(ui, |ui| {
            if block.attribute("amounts").is_some() {
                sized(ui, if need.amount.number().is_nan() { 110.0 } else { 44.0 }, |ui| {
                    form.input(ui, (&name, Lines::Value), &need.amount, |document, typed| {
                        let amount = reading::item(typed)?;
                        edit::change_needs(document, index, |needs| needs[place].amount = amount)
                    });
                });
                let units = resource.map(|it| diagram.blocks[it].number("capacity")).filter(|units| units.is_finite());
                word(
                    ui,
                    if units.is_some() { 34.0 } else { 16.0 },
                    &units.map_or("of".to_owned(), |units| format!("of {units}")),
                );
            }
            beside_reset(ui, 0.0, |ui| match resource {
                Some(resource) => form.link_to(ui, resource, &need.id),
                None => word(ui, ui.available_width(), &need.id),
            });
            if remove_button(ui, &format!("{} from {}", need.id, attribute.name)) {
                form.session.attempt(|document| edit::change_needs(document, index, |needs| drop(needs.remove(place))));
            }
        });
        form.refusal(ui, &name);
    }
    [attribute.name, "amounts"].iter().for_each(|name| form.error(ui, index, name));
    match choice {
        Some(Some(resource)) => _ = form.session.attempt(|document| edit::attach(document, resource, index)),
        Some(None) => {
            if let Some(added) = form.session.attempt(|document| edit::attach_new(document, listed, index)) {
                form.session.go_to(Part::Block(added));
                form.fields.focus("name");
            }
        }
        None => {}
    }
}

pub(super) fn target(ui: &mut Ui, form: &mut Form, attribute: &'static Attribute) {
    let Some((level, index)) = form.block() else { return };
    let id = level.diagram.blocks[index].text(attribute.name);
    let entries =
        || fitting(&level.diagram, attribute).map(|(other, block)| Entry::new(other, &block.id, "")).collect();
    form.attribute_row(ui, attribute, |ui, form| {
        beside_reset(ui, 0.0, |ui| {
            if fitting(&level.diagram, attribute).next().is_none() {
                return word(
                    ui,
                    ui.available_width(),
                    if attribute.name == "space" { "Add a Space first." } else { "Nothing can fail yet." },
                );
            }
            let current = if id.is_empty() { "choose…" } else { &id };
            if let Some(target) = menu::dropdown(ui, &format!("Choose {}", attribute.name), current, entries) {
                form.session.attempt(|document| edit::name_block(document, index, attribute.name, target));
            }
        });
    });
    form.error(ui, index, attribute.name);
}

/// Those of a Group.
pub(super) fn members(ui: &mut Ui, form: &mut Form, attribute: &'static Attribute) {
    const MOST_LISTED: usize = 60;
    let Some((level, group)) = form.block() else { return };
    let (blocks, members) = (&level.diagram.blocks, Vec::from_iter(level.diagram.blocks[group].named(attribute.name)));
    let others = || {
        (0..blocks.len()).filter(|&other| other != group && blocks[other].is_on_canvas() && !members.contains(&other))
    };
    let entries = || others().map(|other| Entry::new(other, blocks[other].name(), "")).collect();
    let mut moved = None;
    form.attribute_row(ui, attribute, |ui, _| {
        beside_reset(ui, 0.0, |ui| {
            moved = menu::dropdown(ui, "Add to members", "add…", entries).map(|it| (it, Some(group)))
        });
    });
    for &member in members.iter().take(MOST_LISTED) {
        inner_line(ui, |ui| {
            beside_reset(ui, 0.0, |ui| form.link_to(ui, member, blocks[member].name()));
            moved =
                moved.or(remove_button(ui, &format!("{} from members", blocks[member].id)).then_some((member, None)));
        });
    }
    form.error(ui, group, attribute.name);
    if let Some((block, group)) = moved {
        form.session.attempt(|document| edit::move_into(document, block, group));
    }
}

/// The Downtimes of a Perform or a Resource.
pub(super) fn breakdowns(ui: &mut Ui, form: &mut Form) {
    let Some((level, index)) = form.block() else { return };
    row(ui, "breakdowns", "Failures, maintenance and breaks, each with its time up and its time down.", |ui| {
        if ui.button("Add").accessible_name("Add breakdowns").clicked()
            && let Some(added) = form.session.attempt(|document| edit::attach_new(document, types::DOWNTIME, index))
        {
            form.session.go_to(Part::Block(added));
            form.fields.focus("mean of uptime");
        }
    });
    let mut doomed = None;
    for downtime in edit::breakdowns(&level.diagram, index) {
        let block = &level.diagram.blocks[downtime];
        let time = |name| if block.wire_into(name).is_some() { Datum::from("wired") } else { block.constant(name) };
        inner_line(ui, |ui| {
            let all = if block.flag("together") { "all as one: " } else { "" };
            let text = format!("{all}up {}, down {}", time("uptime"), time("downtime"));
            beside_reset(ui, 0.0, |ui| form.link_to(ui, downtime, &text));
            doomed = doomed.or(remove_button(ui, &block.id).then_some(Part::Block(downtime)));
        });
    }
    doomed.into_iter().for_each(|part| edit::delete(&mut form.session.document, &[part]));
}
