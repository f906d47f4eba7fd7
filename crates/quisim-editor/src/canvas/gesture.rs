//! Drags on the canvas. Each changes only the picture until it ends, and then edits the text once.

use egui::Modifiers;
use quisim_picture::{LinkView, Point, Rect};

use super::board::Board;
use super::moving::Moving;
use super::offer::Offer;
use super::target::{Landing, Target};
use crate::document::Part;
use crate::document::edit::{self, Plug};
use crate::document::session::Session;
use crate::widgets::viewport::Viewport;

pub(super) struct Drag {
    pub origin: Point,
    pub pointer: Point,
    pub gesture: Gesture,
}

pub(super) enum Gesture {
    Marquee { keeps_selection: bool },
    Move(Moving),
    Resize { block: usize, before: Rect },
    Link { start: Plug, loosened: Option<usize>, landing: Landing },
    Bend { link: usize, before: Box<LinkView> },
}

impl Drag {
    pub fn begin(target: Target, origin: Point, modifiers: Modifiers, board: &Board, session: &mut Session) -> Self {
        let gesture = match target {
            Target::Nothing => Gesture::Marquee { keeps_selection: modifiers.shift || modifiers.command },
            Target::Block(block) => {
                if !session.is_selected(Part::Block(block)) {
                    let kept: Vec<Part> = session.selected().filter(|_| modifiers.shift).collect();
                    session.select(kept.into_iter().chain([Part::Block(block)]));
                }
                Gesture::Move(Moving::new(board, session, block))
            }
            Target::Corner(block) => Gesture::Resize { block, before: board.rect(block) },
            Target::Socket(start) => Gesture::Link { start, loosened: None, landing: Landing::Home },
            Target::LinkEnd(link, start) => Gesture::Link { start, loosened: Some(link), landing: Landing::Home },
            Target::Link(link) => {
                session.select([Part::Link(link)]);
                Gesture::Bend { link, before: Box::new(board.picture.links[link].clone()) }
            }
        };
        Self { origin, pointer: origin, gesture }
    }

    pub fn update(&mut self, pointer: Point, snaps: bool, board: &mut Board, viewport: &Viewport) {
        if std::mem::replace(&mut self.pointer, pointer) == pointer {
            return;
        }
        let offset = pointer - self.origin;
        match &mut self.gesture {
            Gesture::Marquee { .. } => {}
            Gesture::Move(moving) => moving.update(offset, pointer, snaps, board, viewport),
            Gesture::Resize { block, before } => {
                let size = before.size() + offset;
                board.set_rects(&[(*block, Rect::at(before.min, if snaps { size.snapped() } else { size }))]);
            }
            Gesture::Link { start, loosened, landing } => {
                *landing = Landing::at(board, viewport, *start, *loosened, pointer)
            }
            Gesture::Bend { link, before } => board.picture.set_bends(*link, before.dragged(self.origin, offset)),
        }
    }

    /// Gives the blocks to offer for a link that ends on empty canvas.
    pub fn finish(self, board: &Board, viewport: &Viewport, session: &mut Session) -> Option<Offer> {
        match self.gesture {
            Gesture::Marquee { keeps_selection } => {
                let area = Rect::between(self.origin, self.pointer);
                let kept: Vec<Part> = session.selected().filter(|_| keeps_selection).collect();
                session.select(board.caught_by(area).map(Part::Block).chain(kept));
            }
            Gesture::Move(moving) => moving.finish(board, session),
            Gesture::Resize { block, before } => {
                let (old, new) = (before.size(), board.rect(block).size());
                let sizes = [("width", old.x, new.x), ("height", old.y, new.y)];
                edit::set_numbers(&mut session.document, Part::Block(block), &changed(sizes));
            }
            Gesture::Link { start, loosened, landing } => match landing {
                Landing::Open => return Some(Offer::for_link(board, viewport, self.pointer, start, loosened)),
                Landing::Fits(end) => _ = session.attempt(|document| edit::link(document, loosened, start, end)),
                Landing::Refused(refusal) => session.notice = Some(refusal),
                Landing::Home => {}
            },
            Gesture::Bend { link, before } => {
                let (old, new) = (before.bends, board.picture.links[link].bends);
                let run =
                    |name, old: Option<f32>, new: Option<f32>| (name, old.unwrap_or(f32::MAX), new.unwrap_or(f32::MAX));
                let bends = [
                    ("bend", old.bend, new.bend),
                    ("debend", old.debend, new.debend),
                    run("incline", old.incline, new.incline),
                    run("decline", old.decline, new.decline),
                ];
                edit::set_numbers(&mut session.document, Part::Link(link), &changed(bends));
            }
        }
        None
    }
}

fn changed(attributes: impl IntoIterator<Item = (&'static str, f32, f32)>) -> Vec<(&'static str, f32)> {
    attributes.into_iter().filter(|(_, old, new)| old != new).map(|(name, _, new)| (name, new)).collect()
}
