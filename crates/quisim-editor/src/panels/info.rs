//! The Info tab: what the selected block does, and what its sockets and attributes mean.

use egui::{CollapsingHeader, RichText, Ui};
use quisim_core::blocks::types;
use quisim_core::declaration::{Aggregation, Attribute, Declaration, Kind, Side, Socket};
use quisim_core::graph::LinkKind;
use quisim_core::script::library::{self, Function, Section};

use crate::command::GESTURES;
use crate::document::Part;
use crate::document::session::Session;
use crate::panels::properties::{default_text, link_summary};
use crate::widgets;

pub(crate) fn show(ui: &mut Ui, session: &Session) {
    let diagram = session.document.diagram();
    match session.sole() {
        Some(Part::Block(block)) => {
            block_type(
                ui,
                diagram.blocks[block].declaration,
                session.document.draft().functions_of(session.document.level().blocks[block]).collect(),
            );
        }
        Some(Part::Link(link)) => link_kind(ui, diagram.links[link].kind),
        None => {
            ui.heading("Building a model");
            ui.label(
                "Entities, such as customers, travel through green pipes from block to block. Values, such as a service \
                 time, travel along silver wires. Select a block to read about it here.",
            );
            widgets::section(ui, "On the canvas");
            GESTURES.iter().for_each(|(aim, gesture)| term(ui, aim, "", gesture));
        }
    }
}

fn block_type(ui: &mut Ui, declaration: &Declaration, mut used: Vec<&Function>) {
    widgets::block_heading(
        ui,
        declaration,
        if declaration == types::INSTANCE { declaration.title() } else { declaration.name },
    );
    ui.label(declaration.help);
    used.sort_by_key(|function| function.name);
    used.dedup_by_key(|function| function.name);
    if !used.is_empty() {
        widgets::section(ui, "Functions that it uses");
        used.into_iter().for_each(|used| function(ui, used));
    }
    for (side, title) in Side::ALL.into_iter().zip(["Entities in", "Entities out", "Values in", "Values out"]) {
        let mut sockets = declaration.sockets.iter().filter(|socket| socket.side == side).peekable();
        if sockets.peek().is_some() {
            widgets::section(ui, title);
        }
        for socket in sockets {
            let name = format!("{}{}", socket.name, if socket.count.is_some() { "[…]" } else { "" });
            term(ui, socket.label, &name, &socket_help(declaration, socket));
        }
    }
    attributes(ui, declaration.attributes.iter());
    if declaration.attributes.iter().any(|attribute| matches!(attribute.kind, Kind::Code | Kind::Expression)) {
        all_functions(ui);
    }
}

fn all_functions(ui: &mut Ui) {
    widgets::section(ui, "Functions for its code");
    for section in Section::ALL {
        CollapsingHeader::new(section.title()).show_unindented(ui, |ui| {
            widgets::note(ui, section.help());
            library::functions().filter(|it| it.section == section).for_each(|it| function(ui, it));
        });
    }
}

fn function(ui: &mut Ui, function: &Function) {
    let aliases: Vec<String> = function.aliases.iter().map(|alias| format!("or {alias}")).collect();
    term(ui, &function.signature(), &aliases.join(" "), function.help);
    ui.label(RichText::new(function.example).monospace().size(11.5).weak());
}

fn socket_help(declaration: &Declaration, socket: &Socket) -> String {
    let help =
        socket.attribute.and_then(|name| declaration.attribute(name)).map_or(socket.help, |attribute| attribute.help);
    match socket.aggregation {
        Aggregation::Arithmetic => help.to_owned(),
        Aggregation::TimeWeighted => format!("{help} Average it with timeAverage."),
        Aggregation::Cumulative => format!("{help} Evaluate it with cumulative."),
    }
}

fn link_kind(ui: &mut Ui, kind: LinkKind) {
    ui.heading(kind.name());
    ui.label(link_summary(kind));
    ui.label("Where links share a socket they are numbered, and number 1 has priority. It is the last in the text.");
    attributes(ui, kind.attributes());
}

fn attributes<'a>(ui: &mut Ui, attributes: impl Iterator<Item = &'a Attribute>) {
    for (index, attribute) in attributes.enumerate() {
        if index == 0 {
            widgets::section(ui, "Attributes");
        }
        let default = default_text(attribute).replace('\n', " ");
        let aside = if default.is_empty() { default } else { format!("default {default}") };
        term(ui, attribute.name, &aside, attribute.help);
    }
}

fn term(ui: &mut Ui, name: &str, aside: &str, help: &str) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.spacing_mut().interact_size.y = 16.0;
        ui.horizontal_wrapped(|ui| {
            ui.label(widgets::bold(name));
            ui.label(RichText::new(aside).small().weak());
        });
        ui.label(RichText::new(help).size(12.5));
    });
}
