//! The commands and keys that act on the canvas.

use quisim_core::declaration::{Role, Side};
use std::collections::HashMap;

use egui::{Context, Event, Key};
use quisim_core::model::Reference;
use quisim_picture::{GRID, Point, Rect, layout};

use super::Canvas;
use super::board::Board;
use super::levels;
use super::moving::move_selected;
use super::offer::Offer;
use crate::command::{Alignment, Axis, CanvasCommand};
use crate::document::Part;
use crate::document::edit;
use crate::document::session::Session;

impl Canvas {
    pub fn can(command: CanvasCommand, session: &Session) -> bool {
        let is_one =
            |role| session.sole_block().is_some_and(|block| session.document.diagram().blocks[block].role() == role);
        let has_blocks = |count: usize| session.selected_blocks().nth(count - 1).is_some();
        match command {
            CanvasCommand::Delete => session.selected().next().is_some(),
            CanvasCommand::Cut | CanvasCommand::Copy | CanvasCommand::Duplicate | CanvasCommand::ToggleSockets => {
                has_blocks(1)
            }
            CanvasCommand::Connect => session.sole_block().is_some_and(|block| {
                Side::ALL.iter().any(|&side| !session.document.diagram().blocks[block].ports(side).is_empty())
            }),
            CanvasCommand::MakeSubmodel | CanvasCommand::MakeGroup => has_blocks(1),
            CanvasCommand::Enter | CanvasCommand::Unpack => is_one(Role::Instance),
            CanvasCommand::ToggleCollapsed => is_one(Role::Frame),
            CanvasCommand::Leave => session.document.level().scope.is_some(),
            CanvasCommand::Align(_) => has_blocks(2),
            CanvasCommand::Distribute(_) => has_blocks(3),
            _ => true,
        }
    }

    pub fn perform(&mut self, ctx: &Context, command: CanvasCommand, session: &mut Session) {
        self.abandon(session);
        let (board, viewport) = (&self.board, &mut self.viewport);
        match command {
            CanvasCommand::Copy | CanvasCommand::Cut if !Self::can(command, session) => {}
            CanvasCommand::Copy => ctx.copy_text(copy(board, session)),
            CanvasCommand::Cut => {
                ctx.copy_text(copy(board, session));
                let links = session.selected().filter(|part| matches!(part, Part::Link(_)));
                session.select(Vec::from_iter(board.with_members(session).into_iter().map(Part::Block).chain(links)));
                delete(session);
            }
            // The text comes back as an event.
            CanvasCommand::Paste => ctx.send_viewport_cmd(egui::ViewportCommand::RequestPaste),
            CanvasCommand::Duplicate => {
                let bounds =
                    copied(board, session).map(|block| board.rect(block)).reduce(Rect::union).unwrap_or_default();
                paste(session, &copy(board, session), |corner| corner + offset_of_copy(board, bounds));
            }
            CanvasCommand::Delete => delete(session),
            CanvasCommand::SelectAll => session.select(session.document.parts()),
            CanvasCommand::AddBlock => {
                self.offer = Some(Offer::to_add(viewport, self.aim.unwrap_or(viewport.visible().center()), session))
            }
            CanvasCommand::Connect => self.offer = session.sole_block().map(|block| Offer::to_start_link(board, block)),
            CanvasCommand::FindBlock => self.offer = Some(Offer::to_find(board)),
            CanvasCommand::ToggleSockets => session.toggle_sockets(),
            CanvasCommand::Align(alignment) => align(board, session, alignment),
            CanvasCommand::Distribute(axis) => distribute(board, session, axis),
            CanvasCommand::LayOut => self.lay_out(session),
            CanvasCommand::MakeSubmodel => levels::make_submodel(board, session),
            CanvasCommand::Unpack => levels::unpack(board, session),
            CanvasCommand::Enter => levels::enter(session),
            CanvasCommand::Leave => levels::leave(session),
            CanvasCommand::MakeGroup => levels::make_group(session),
            CanvasCommand::ToggleCollapsed => levels::toggle_collapsed(session),
            CanvasCommand::ZoomIn | CanvasCommand::ZoomOut | CanvasCommand::ActualSize => viewport.obey(command),
            CanvasCommand::Fit => viewport.fit(board.picture.bounds()),
        }
    }

    fn lay_out(&mut self, session: &mut Session) {
        let current: Vec<Point> = self.board.picture.blocks.iter().map(|block| block.rect.min).collect();
        edit::lay_out(&mut session.document, &layout::arrange(self.board.diagram(), &current));
        self.sync(session);
        self.viewport.fit(self.board.picture.bounds());
    }

    /// For a frame in which no other control has the keyboard.
    pub fn take_keys(&mut self, ctx: &Context, session: &mut Session) {
        for event in ctx.input(|input| input.events.clone()) {
            match event {
                Event::Copy => self.perform(ctx, CanvasCommand::Copy, session),
                Event::Cut => self.perform(ctx, CanvasCommand::Cut, session),
                Event::Paste(text) => {
                    let visible = self.viewport.visible();
                    let beside =
                        |corner: Point| Some(corner + Point::new(3.0, 3.0) * GRID).filter(|&at| visible.contains(at));
                    paste(session, &text, |corner| self.aim.or(beside(corner)).unwrap_or(visible.center()).snapped());
                }
                Event::Key { key: Key::Escape, pressed: true, .. } if self.drag.is_none() => session.select([]),
                Event::Key { key, pressed: true, modifiers, .. } if self.drag.is_none() => {
                    let step = if modifiers.alt {
                        1.0
                    } else if modifiers.shift {
                        5.0 * GRID
                    } else {
                        GRID
                    };
                    direction(key).into_iter().for_each(|direction| self.nudge(session, direction * step));
                }
                _ => {}
            }
        }
    }

    /// Without a selection, the view moves.
    fn nudge(&mut self, session: &mut Session, offset: Point) {
        self.sync(session);
        if session.selected_blocks().next().is_some() {
            move_selected(&self.board, session, |_, rect| rect.min + offset);
        } else {
            self.viewport.pan(egui::vec2(offset.x, offset.y) * -4.0);
        }
    }
}

fn direction(key: Key) -> Option<Point> {
    Some(match key {
        Key::ArrowLeft => Point::new(-1.0, 0.0),
        Key::ArrowRight => Point::new(1.0, 0.0),
        Key::ArrowUp => Point::new(0.0, -1.0),
        Key::ArrowDown => Point::new(0.0, 1.0),
        _ => return None,
    })
}

/// To the nearest free place, or else to below the original.
fn offset_of_copy(board: &Board, original: Rect) -> Point {
    let offset = board.free_place(original) - original.min;
    if offset == Point::default() { Point::new(0.0, original.height() + 3.0 * GRID) } else { offset }
}

fn copied(board: &Board, session: &Session) -> impl Iterator<Item = usize> + use<> {
    edit::with_companions(board.diagram(), board.with_members(session)).into_iter()
}

fn copy(board: &Board, session: &Session) -> String {
    let blocks: Vec<_> = copied(board, session).map(|block| (block, board.rect(block).min)).collect();
    edit::copy(&session.document, &blocks)
}

fn paste(session: &mut Session, text: &str, aim: impl FnOnce(Point) -> Point) {
    if let Some(blocks) = session.attempt(|document| edit::paste(document, text, aim)) {
        session.go_to_all(blocks.map(Part::Block));
    }
}

fn delete(session: &mut Session) {
    let parts: Vec<Part> = session.selected().collect();
    let draft = session.document.draft().clone();
    let level = session.document.level();
    let gone: Vec<usize> = edit::with_breakdowns(&level.diagram, session.selected_blocks())
        .into_iter()
        .map(|block| level.blocks[block])
        .collect();
    edit::delete(&mut session.document, &parts);
    let is_listed =
        |it: &&Reference| draft.diagram.blocks[it.user].namings.iter().any(|naming| naming.block == it.used);
    let mut readings = draft.readings().filter(|it| it.span.is_some() && !is_listed(it));
    if let Some(reading) = readings.find(|it| gone.contains(&it.used) && !gone.contains(&it.user)) {
        let [user, used] = [reading.user, reading.used].map(|block| &draft.diagram.blocks[block].id);
        session.notice = Some(format!("{user} still reads {used} by its name. Change that, or undo."));
    }
}

fn along(axis: Axis, point: Point) -> f32 {
    if axis == Axis::Across { point.x } else { point.y }
}

fn shifted(axis: Axis, rect: Rect, by: f32) -> Point {
    rect.min + if axis == Axis::Across { Point::new(by, 0.0) } else { Point::new(0.0, by) }
}

fn align(board: &Board, session: &mut Session, alignment: Alignment) {
    let (axis, share) = match alignment {
        Alignment::Start(axis) => (axis, 0.0),
        Alignment::Middle(axis) => (axis, 0.5),
        Alignment::End(axis) => (axis, 1.0),
    };
    let line = |rect: Rect| along(axis, rect.min.lerp(rect.max, share));
    let bounds = session.selected_blocks().map(|block| board.rect(block)).reduce(Rect::union).unwrap_or_default();
    move_selected(board, session, |_, rect| shifted(axis, rect, line(bounds) - line(rect)));
}

/// Makes the gaps equal between the first block and the last.
fn distribute(board: &Board, session: &mut Session, axis: Axis) {
    let mut rects: Vec<_> = session.selected_blocks().map(|block| (block, board.rect(block))).collect();
    rects.sort_by(|a, b| along(axis, a.1.min).total_cmp(&along(axis, b.1.min)));
    let [(_, first), .., (_, last)] = rects[..] else { return };
    let taken: f32 = rects.iter().map(|(_, rect)| along(axis, rect.size())).sum();
    let gap = (along(axis, last.max - first.min) - taken) / (rects.len() - 1) as f32;
    let mut next = along(axis, first.min);
    let mut starts = HashMap::new();
    for (block, rect) in rects {
        starts.insert(block, next);
        next += along(axis, rect.size()) + gap;
    }
    move_selected(board, session, |block, rect| shifted(axis, rect, starts[&block] - along(axis, rect.min)));
}
