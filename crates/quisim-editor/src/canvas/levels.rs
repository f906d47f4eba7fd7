//! Submodels and Groups on the canvas: making and undoing them, going in and out, and the breadcrumbs.

use egui::{Frame, Margin, Panel, Ui};
use quisim_core::base::value::Datum;
use quisim_core::graph::Attributes;

use super::board::Board;
use crate::document::session::Session;
use crate::document::{Part, edit};
use crate::widgets::paint::color;
use crate::widgets::{self, style};

pub(super) fn make_submodel(board: &Board, session: &mut Session) {
    let blocks = edit::with_breakdowns(board.diagram(), board.with_members(session).into_iter());
    let corners = blocks.into_iter().map(|block| (block, board.rect(block).min)).collect();
    if let Some(instance) = session.attempt(|document| edit::make_submodel(document, &corners)) {
        session.go_to(Part::Block(instance));
    }
}

pub(super) fn unpack(board: &Board, session: &mut Session) {
    let (Some(instance), rects) =
        (session.sole_block(), Vec::from_iter(board.picture.blocks.iter().map(|view| view.rect)))
    else {
        return;
    };
    if let Some(blocks) = session.attempt(|document| edit::unpack(document, instance, &rects)) {
        session.go_to_all(blocks.map(Part::Block));
    }
}

pub(super) fn enter(session: &mut Session) {
    session.document.enter(session.sole_in_whole());
    session.select([]);
}

pub(super) fn leave(session: &mut Session) {
    session.document.level().scope.into_iter().for_each(|instance| session.go_to_whole(instance));
}

pub(super) fn make_group(session: &mut Session) {
    let blocks: Vec<usize> = session.selected_blocks().collect();
    if let Some(group) = session.attempt(|document| edit::group(document, &blocks)) {
        session.select([Part::Block(group)]);
    }
}

pub(super) fn toggle_collapsed(session: &mut Session) {
    let Some(group) = session.sole_block() else { return };
    let collapsed = (!session.document.diagram().blocks[group].flag("collapsed")).then_some(Datum::Bool(true));
    session.attempt(|document| edit::set(document, Part::Block(group), "collapsed", collapsed.as_ref()));
}

/// Above the canvas, inside an instance.
pub(crate) fn breadcrumbs(ui: &mut Ui, session: &mut Session) {
    let level = session.document.level().clone();
    let (blocks, Some(owner)) = (&level.whole.blocks, level.owner()) else { return };
    let mut path: Vec<usize> = std::iter::successors(level.scope, |&instance| blocks[instance].scope).collect();
    path.reverse();
    let frame = Frame::new().fill(color(style::theme(ui.ctx()).accent_fill)).inner_margin(Margin::symmetric(14, 3));
    Panel::top("breadcrumbs").frame(frame).resizable(false).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            // Each crumb leads to the level on which the next one stands.
            for &next in &path {
                if ui.link(blocks[next].scope.map_or("Model", |around| blocks[around].own_name())).clicked() {
                    session.go_to_whole(next);
                }
                ui.weak("›");
            }
            ui.label(widgets::bold(owner.own_name()));
            ui.add_space(10.0);
            let words = match blocks.iter().filter(|block| block.type_name() == owner.type_name()).count() {
                1 => format!("The only instance of {}.", owner.type_name()),
                count => format!("An edit here changes all {count} instances of {}.", owner.type_name()),
            };
            ui.add(egui::Label::new(egui::RichText::new(words).weak()).truncate());
        });
    });
}
