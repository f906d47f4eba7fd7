//! The properties of a link, and the order of links that share a socket.

use egui::{Align, Layout, Sense, Ui};
use quisim_core::declaration::Side;
use quisim_core::graph::Attributes;
use quisim_core::graph::{Diagram, LinkKind};

use super::form::{self, Form};
use crate::document::Part;
use crate::document::edit::{self, Plug, Slot};
use crate::widgets;

const MOST_LISTED: usize = 50;

pub(crate) fn link_summary(kind: LinkKind) -> &'static str {
    match kind {
        LinkKind::Pipe => "Entities move along it, in no time.",
        LinkKind::Wire => "Carries values from a measure to a data input.",
    }
}

pub(super) fn link(ui: &mut Ui, form: &mut Form, index: usize) {
    let level = form.session.document.level().clone();
    let kind = level.diagram.links[index].kind;
    ui.heading(kind.name());
    widgets::note(ui, link_summary(kind));
    for (name, end) in ["from", "to"].into_iter().zip(Plug::ends(&level.diagram, index)) {
        form::row(ui, name, "Drag the link's end on the canvas to change it.", |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            if ui.horizontal(|ui| ui.link(end.name(&level.diagram))).inner.clicked() {
                form.session.go_to(Part::Block(end.block));
            }
        });
    }
    let (link, blocks) = (&level.diagram.links[index], &level.diagram.blocks);
    let has_copies =
        [link.from, link.to].iter().any(|end| blocks[end.block].has_dimensions()) || link.setting("index").is_some();
    kind.attributes().filter(|it| has_copies || it.name != "index").for_each(|attribute| form.attribute(ui, attribute));
    priorities(ui, form);
}

pub(super) fn priorities(ui: &mut Ui, form: &mut Form) {
    let level = form.session.document.level().clone();
    let diagram = &level.diagram;
    let plugs: Vec<Plug> = match form.part() {
        Some(Part::Link(link)) => Plug::ends(diagram, link).into(),
        Some(Part::Block(block)) => (Side::ALL.into_iter())
            .flat_map(|side| {
                (0..diagram.blocks[block].ports(side).len()).map(move |port| Plug {
                    block,
                    side,
                    slot: Slot::Port(port),
                })
            })
            .collect(),
        None => Vec::new(),
    };
    for plug in plugs {
        let Some(port) = plug.port(diagram).filter(|port| port.links.len() > 1) else { continue };
        let place = match form.part() {
            Some(Part::Link(_)) if plug.side.is_source() => "its source".to_owned(),
            Some(Part::Link(_)) => "its target".to_owned(),
            _ => port.label(),
        };
        widgets::section(ui, &format!("Priority at {place}"));
        for (rank, &link) in port.links.iter().enumerate().take(MOST_LISTED) {
            if rank_row(ui, diagram, plug, rank, link) {
                edit::swap(&mut form.session.document, link, port.links[rank - 1]);
            }
        }
    }
}

/// Tells whether the link should move up.
fn rank_row(ui: &mut Ui, diagram: &Diagram, shared: Plug, rank: usize, link: usize) -> bool {
    let other = Plug::ends(diagram, link)[usize::from(shared.side.is_source())].name(diagram);
    let row = ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), 22.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            let is_raised = rank > 0
                && widgets::symbol_button(ui, "↑", &format!("Raise the priority of {other}"), Sense::click()).clicked();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.label(widgets::bold((rank + 1).to_string()));
                ui.add(
                    egui::Label::new(format!("{} {other}", if shared.side.is_source() { "to" } else { "from" }))
                        .truncate(),
                );
            });
            is_raised
        },
    );
    row.inner
}
