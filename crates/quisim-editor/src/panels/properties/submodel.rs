//! Submodels in Properties: the values that an instance gives, and what can be done inside one.

use egui::Ui;
use quisim_core::base::diagnostic::Diagnostic;
use quisim_core::base::value::Datum;
use quisim_core::declaration::{Attribute, Change, Side};
use quisim_core::graph::{Attributes, Parameter, Port};
use quisim_core::lang;

use super::field::{Field, Lines};
use super::form::{Form, VARY_WIDTH, beside_reset, inner_line, remove_button, row, sized, word};
use super::menu::{self, Entry};
use super::reading;
use crate::document::Part;
use crate::document::edit::{self, Plug, Slot};
use crate::document::formula::{Draw, Piece};
use crate::document::session::names_inside;
use crate::widgets;

/// A text needs no quotes, as most are formulas or ids.
fn shown(value: &Datum) -> String {
    match value {
        Datum::Text(text) if read(text).as_ref() == Some(value) => text.to_string(),
        _ => lang::write_constant(value),
    }
}

fn read(typed: &str) -> Option<Datum> {
    let (typed, is_quoted) = (typed.trim(), typed.trim().starts_with('"'));
    let constant = || lang::parse_constant(typed).ok().filter(|value| is_quoted || !matches!(value, Datum::Text(_)));
    (!typed.is_empty())
        .then(|| reading::number(typed).map(Datum::Number).or_else(constant).unwrap_or_else(|| typed.into()))
}

/// One of the Parameters of the form's instance.
pub(super) fn argument(ui: &mut Ui, form: &mut Form, parameter: &Parameter) {
    let Some((level, block)) = form.block() else { return };
    let (name, hint) = (&*parameter.name, parameter.default.as_ref().map(shown).unwrap_or_default());
    let value = parameter.value.as_ref().map(shown).unwrap_or_default();
    let field = Field { id: form.field_id(name).with("Parameter"), name, value, hint, lines: Lines::Value };
    row(ui, &form.caption.clone().unwrap_or_else(|| name.to_owned()), "A Parameter: each instance can set it.", |ui| {
        beside_reset(ui, VARY_WIDTH, |ui| {
            form.fields.show(ui, &mut form.session.document, field, |document, typed| {
                edit::set(document, Part::Block(block), name, read(typed).as_ref())
            });
        });
        let is_draw = Draw::read(&parameter.present().to_string()).is_some();
        form.vary_button(ui, name, name, if is_draw { Piece::Parameter(0) } else { Piece::Whole });
    });
    let draft = form.session.document.draft().clone();
    let place =
        draft.syntax.items[level.diagram.blocks[block].item].property(name).map(|property| &property.value_span);
    let is_here = |at: usize| place.is_some_and(|place| place.contains(&at));
    let is_its_fault = |error: &&Diagnostic| {
        let blames_it = error.help.as_ref().is_some_and(|help| help.ends_with(&format!("the Parameter {name}")));
        error.span.as_ref().is_some_and(|at| is_here(at.start))
            || blames_it && names_inside(&error.message, &draft.diagram.blocks[level.blocks[block]])
    };
    if let Some(error) = draft.diagnostics.iter().filter(|it| it.is_error()).find(is_its_fault) {
        form.reported.push(error.clone());
        form.problem(ui, error);
    }
}

/// What is written for an attribute that takes its value from Parameters, also if that does not fit.
pub(super) fn binding(form: &Form, attribute: &Attribute) -> Option<Datum> {
    let ((level, block), document) = (form.block()?, &form.session.document);
    let written = document
        .item(Part::Block(block))
        .constant(attribute.name)
        .filter(|_| !level.diagram.blocks[block].is_outside)?;
    let is_parameter =
        |leaf: &&Datum| edit::parameters(document).iter().any(|parameter| parameter.name == leaf.to_string().trim());
    // A list of Resources has a row for each, Parameter or not.
    let has_own_rows = attribute.kind.names_blocks() && matches!(written, Datum::List(_));
    (!has_own_rows && written.leaves().iter().any(is_parameter)).then(|| written.clone())
}

pub(super) fn bound_attribute(ui: &mut Ui, form: &mut Form, attribute: &'static Attribute, written: &Datum) {
    let Some((level, block)) = form.block() else { return };
    let present = level.diagram.blocks[block].setting(attribute.name).map(|setting| &setting.value);
    form.attribute_row(ui, attribute, |ui, form| {
        beside_reset(ui, 0.0, |ui| word(ui, ui.available_width(), &format!("Parameter {}", shown(written))));
        if remove_button(ui, &format!("the Parameter from {}", attribute.name)) {
            let parameter = edit::parameters(&form.session.document).iter().find(|it| it.name == written.to_string());
            let value = parameter.and_then(|parameter| parameter.default.clone()).or(present.cloned());
            form.session.attempt(|document| edit::set(document, Part::Block(block), attribute.name, value.as_ref()));
        }
    });
    if let Some((value, instance)) = present.zip(level.owner()) {
        inner_line(ui, |ui| word(ui, ui.available_width(), &format!("{} in {}", shown(value), instance.name())));
    }
    form.error(ui, block, attribute.name);
}

/// What a block inside an instance can open to the outside.
pub(super) fn offers(ui: &mut Ui, form: &mut Form) {
    let Some((level, index)) = form.block() else { return };
    let (block, Some(owner)) = (&level.diagram.blocks[index], level.owner()) else { return };
    widgets::section(ui, &format!("For each {}", owner.type_name()));
    let attributes = || {
        let is_free = |attribute: &&Attribute| block.setting(attribute.name).is_none_or(|it| it.expansion.is_none());
        let (looks, others): (Vec<_>, Vec<_>) =
            block.declaration.all_attributes().filter(is_free).partition(|it| it.change == Change::Repaint);
        let own = others.into_iter().chain(looks.into_iter().filter(|it| !["x", "y"].contains(&it.name)));
        let arguments = block
            .instance
            .iter()
            .flat_map(|instance| &instance.parameters)
            .map(|it| Entry::new(it.name.clone(), &it.name, ""));
        arguments
            .chain(own.map(|attribute| Entry::new(attribute.name.to_owned(), attribute.caption(), attribute.help)))
            .collect()
    };
    let sockets = || {
        let ports = Side::ALL
            .into_iter()
            .flat_map(|side| block.ports(side).iter().enumerate().map(move |(place, port)| (side, place, port)));
        let entry = |(side, place, port): (_, _, &Port)| {
            Entry::new(
                Plug { block: index, side, slot: Slot::Port(place) },
                format!("{}  {}", port.label(), port.socket.meaning),
                block.port_help(port),
            )
        };
        ports.filter(|(.., port)| port.exposed_as.is_none()).map(entry).collect()
    };
    let (mut attribute, mut socket) = (None, None);
    row(ui, "Parameter", "Lets each instance set one of this block's attributes.", |ui| {
        beside_reset(ui, 0.0, |ui| attribute = menu::dropdown(ui, "Make a Parameter", "make one of…", attributes));
    });
    row(ui, "Port", "Gives each instance one of this block's sockets.", |ui| {
        beside_reset(ui, 0.0, |ui| socket = menu::dropdown(ui, "Make a Port", "make one of…", sockets));
    });
    attribute
        .into_iter()
        .for_each(|attribute| _ = form.session.attempt(|document| edit::make_parameter(document, index, &attribute)));
    socket.into_iter().for_each(|socket| _ = form.session.attempt(|document| edit::add_port(document, socket)));
}

/// The Submodel that is shown: its id, its Parameters with their defaults, and its Ports.
pub(super) fn definition(ui: &mut Ui, form: &mut Form) {
    let level = form.session.document.level().clone();
    let Some((owner, instance)) = level.owner().zip(level.instance()) else {
        return;
    };
    widgets::block_heading(ui, owner.declaration, "Submodel");
    let field = Field {
        id: form.field_id("type"),
        name: "type",
        value: instance.submodel.clone(),
        hint: String::new(),
        lines: Lines::One,
    };
    form.text_row(ui, field, "The type of its instances.", |document, typed| {
        edit::rename_submodel(document, instance.definition, typed.trim())
    });

    widgets::section(ui, "Parameters and their defaults");
    if instance.parameters.is_empty() {
        widgets::note(ui, "Select a block in here to make a Parameter of one of its attributes.");
    }
    for parameter in &instance.parameters {
        let name = format!("default of {}", parameter.name);
        row(ui, &parameter.name, "For the instances that do not set it.", |ui| {
            beside_reset(ui, 0.0, |ui| {
                form.input(
                    ui,
                    (&name, Lines::Value),
                    parameter.default.as_ref().map(shown).unwrap_or_default(),
                    |document, typed| {
                        edit::write(document, parameter.item, "value", read(typed).as_ref());
                        Ok(())
                    },
                );
            });
            if remove_button(ui, &format!("the Parameter {}", parameter.name)) {
                form.session.attempt(|document| edit::remove_parameter(document, &parameter.name));
            }
        });
    }

    widgets::section(ui, "Ports");
    if instance.ports.is_empty() {
        widgets::note(ui, "Select a block in here to make a Port of one of its sockets.");
    }
    for (place, port) in instance.ports.iter().enumerate() {
        let (name, inner) = (format!("Port {}", place + 1), level.place(port.end.named.block));
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            sized(ui, 0.38 * ui.available_width(), |ui| {
                form.input(ui, (&name, Lines::One), &port.name, |document, typed| {
                    edit::rename_port(document, port.item, typed.trim())
                });
            });
            beside_reset(ui, 0.0, |ui| {
                let plug = inner.map(|block| Plug { block, side: port.side, slot: Slot::Port(port.end.named.port) });
                plug.into_iter().for_each(|plug| form.link_to(ui, plug.block, &plug.name(&level.diagram)));
            });
            if remove_button(ui, &format!("the Port {}", port.name)) {
                let links = edit::remove_port(&mut form.session.document, port.item);
                form.session.notice =
                    (links > 0).then(|| format!("The links to {} went with it. Undo brings them back.", port.name));
            }
        });
        form.refusal(ui, &name);
    }
}
