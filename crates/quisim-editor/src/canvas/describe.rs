//! The canvas in words: tooltips, and names for screen readers.

use egui::accesskit::Action;
use egui::{Id, Response, Role, Sense, Ui, WidgetInfo};
use quisim_picture::Point;
use quisim_picture::{Detail, Rect, SOCKET_RADIUS};

use super::board::Board;
use super::target::Target;
use crate::document::Part;
use crate::document::edit::{self, Plug, Slot};
use crate::document::session::Session;
use crate::run::Runner;
use crate::widgets;
use crate::widgets::viewport::Viewport;

pub(super) fn tooltip(response: &Response, board: &Board, runner: &Runner, target: Target) {
    let diagram = board.diagram();
    match target {
        Target::Socket(plug) => _ = response.clone().on_hover_ui_at_pointer(|ui| socket(ui, board, runner, plug)),
        Target::Block(block) if board.problems(block).next().is_some() => {
            response.clone().on_hover_ui_at_pointer(|ui| {
                for problem in board.problems(block).take(5) {
                    ui.colored_label(widgets::severity_color(ui, problem), &problem.message);
                    problem.help.iter().for_each(|help| _ = widgets::note(ui, help));
                }
            });
        }
        Target::Link(link) => _ = response.clone().on_hover_text_at_pointer(edit::link_name(diagram, link)),
        _ => {}
    }
}

fn socket(ui: &mut Ui, board: &Board, runner: &Runner, plug: Plug) {
    let Some(port) = plug.port(board.diagram()) else {
        ui.label("Drag from here for one more socket.");
        return;
    };
    let value =
        if let Slot::Port(index) = plug.slot { runner.socket_value(plug.block, plug.side, index) } else { None };
    let value = value.map(|value| format!(" = {value}")).unwrap_or_default();
    ui.label(widgets::bold(format!("{}  {}{value}", port.label(), port.socket.meaning)));
    ui.label(board.diagram().blocks[plug.block].port_help(port));
    widgets::note(ui, &plug.name(board.diagram()));
}

/// Gives each block, socket and link in sight a node, if a screen reader is listening.
pub(super) fn name_parts(ui: &Ui, canvas: Id, board: &Board, viewport: &Viewport, session: &mut Session) {
    if !ui.ctx().has_accesskit_node(canvas) {
        return;
    }
    let diagram = board.diagram();
    let node = |id: Id, rect: Rect, role: Role, is_selected: bool, name: String| {
        let response = ui.interact(viewport.transform().rect_to_screen(rect), id, Sense::hover());
        response.widget_info(|| WidgetInfo::selected(role, true, is_selected, &name));
        ui.ctx().accesskit_node_builder(id, |node| node.add_action(Action::Click));
        ui.input(|input| input.has_accesskit_action_request(id, Action::Click))
    };
    let around = |point| Rect::between(point, point).expand(SOCKET_RADIUS);
    let mut chosen = None;
    for block in board.picture.blocks_in(viewport.visible()) {
        let (part, named) = (Part::Block(block), &diagram.blocks[block]);
        let id = canvas.with(session.document.key(part));
        let name = format!("{} {}", named.type_name(), named.id);
        let view = &board.picture.blocks[block];
        let handle =
            if view.is_frame { Rect::at(view.rect.min, Point::new(view.rect.width(), 20.0)) } else { view.rect };
        let mut is_clicked = node(id, handle, Role::GraphicsObject, session.is_selected(part), name);
        for plug in board.plugs(block).filter(|_| viewport.detail() == Detail::Full) {
            is_clicked |= node(
                id.with((plug.side, plug.slot)),
                around(board.center(plug)),
                Role::GraphicsSymbol,
                false,
                plug.name(diagram),
            );
        }
        chosen = chosen.or(is_clicked.then_some(part));
    }
    for link in board.picture.links_in(viewport.visible()) {
        let (part, name) = (Part::Link(link), edit::link_name(diagram, link));
        let middle = around(board.picture.links[link].curve.point_at(0.5));
        let is_clicked = node(
            canvas.with(session.document.key(part)),
            middle,
            Role::GraphicsObject,
            session.is_selected(part),
            name,
        );
        chosen = chosen.or(is_clicked.then_some(part));
    }
    chosen.into_iter().for_each(|part| session.select([part]));
}
