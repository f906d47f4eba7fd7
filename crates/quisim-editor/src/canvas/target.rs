//! What the pointer is on.

use quisim_core::graph::LinkKind;
use quisim_picture::{Detail, Hit, Point, SOCKET_RADIUS};

use super::board::Board;
use crate::document::Part;
use crate::document::edit::{self, Plug, Refusal, Slot};
use crate::document::session::Session;
use crate::widgets::viewport::Viewport;

/// How far along a link, on the canvas, a drag takes its end and not its middle.
const END_LENGTH: f32 = 26.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Target {
    Nothing,
    Block(usize),
    /// The handle that resizes a selected block.
    Corner(usize),
    Socket(Plug),
    Link(usize),
    /// One end of a link, with the socket at the link's other end.
    LinkEnd(usize, Plug),
}

impl Target {
    pub fn at(board: &Board, viewport: &Viewport, session: &Session, point: Point) -> Self {
        let is_there = |block: usize| board.picture.blocks[block].is_visible || session.is_selected(Part::Block(block));
        let has_sockets = viewport.detail() == Detail::Full;
        let reach = viewport.reach(5.0);
        match session.sole() {
            Some(Part::Block(block))
                if !board.picture.blocks[block].is_frame
                    && board.rect(block).max.distance(point) < viewport.reach(7.0) =>
            {
                return Self::Corner(block);
            }
            Some(Part::Link(link)) => {
                let ends = Plug::ends(board.diagram(), link);
                if let Some(end) =
                    ends.iter().position(|&end| board.center(end).distance(point) < SOCKET_RADIUS + reach)
                {
                    return Self::LinkEnd(link, ends[1 - end]);
                }
            }
            _ => {}
        }
        let hit = match board.picture.hit(point, reach) {
            Some(Hit::Socket(end, side)) if has_sockets && is_there(end.block) => {
                return Self::Socket(Plug { block: end.block, side, slot: Slot::Port(end.port) });
            }
            Some(Hit::Socket(end, _)) if is_there(end.block) => return Self::Block(end.block),
            Some(Hit::Block(block)) if is_there(block) => return Self::Block(block),
            Some(Hit::Link(link))
                if board.picture.links[link].is_visible
                    && (has_sockets || board.picture.links[link].kind == LinkKind::Pipe) =>
            {
                Self::on_link(board, link, point)
            }
            _ => Self::Nothing,
        };
        let mut new_sockets = growing_near(board, point).filter(|plug| has_sockets && is_there(plug.block));
        new_sockets.find(|&plug| board.center(plug).distance(point) < SOCKET_RADIUS + reach).map_or(hit, Self::Socket)
    }

    fn on_link(board: &Board, link: usize, point: Point) -> Self {
        let curve = &board.picture.links[link].curve;
        let (share, end_share) = (curve.nearest(point).1, (END_LENGTH / curve.length()).min(0.36));
        let [source, target] = Plug::ends(board.diagram(), link);
        match share {
            _ if share < end_share => Self::LinkEnd(link, target),
            _ if share > 1.0 - end_share => Self::LinkEnd(link, source),
            _ => Self::Link(link),
        }
    }

    pub fn part(self) -> Option<Part> {
        match self {
            Self::Nothing => None,
            Self::Block(block) | Self::Corner(block) | Self::Socket(Plug { block, .. }) => Some(Part::Block(block)),
            Self::Link(link) | Self::LinkEnd(link, _) => Some(Part::Link(link)),
        }
    }
}

/// The sockets that the blocks around a point can grow.
pub(super) fn growing_near(board: &Board, point: Point) -> impl Iterator<Item = Plug> {
    let blocks = board.picture.blocks_in(quisim_picture::Rect::between(point, point).expand(24.0));
    blocks.flat_map(|block| board.plugs(block)).filter(|plug| plug.slot == Slot::New)
}

/// What would come of dropping a link here.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Landing {
    Open,
    Fits(Plug),
    Refused(Refusal),
    /// The link is dropped on the block that it comes from.
    Home,
}

impl Landing {
    /// `loosened` is the link whose end is being moved.
    pub fn at(board: &Board, viewport: &Viewport, start: Plug, loosened: Option<usize>, point: Point) -> Self {
        let diagram = board.diagram();
        let reach = SOCKET_RADIUS + viewport.reach(7.0);
        let is_visible =
            |block: &usize| board.picture.blocks[*block].is_visible && !board.picture.blocks[*block].is_backdrop();
        let near = board
            .picture
            .blocks_in(quisim_picture::Rect::between(point, point).expand(reach + 24.0))
            .filter(is_visible);
        let plugs = near
            .flat_map(|block| board.plugs(block))
            .filter(|plug| plug.slot != Slot::New || plug.side == start.side.counterpart());
        let distances =
            plugs.map(|plug| (board.center(plug).distance(point), plug)).filter(|(distance, _)| *distance < reach);
        let end = match (distances.min_by(|a, b| a.0.total_cmp(&b.0)), board.picture.block_at(point).filter(is_visible))
        {
            (Some((_, plug)), _) if plug == start => return Self::Home,
            (Some((_, plug)), _) => plug,
            (None, None) => return Self::Open,
            (None, Some(block)) if block == start.block => return Self::Home,
            (None, Some(block)) => {
                let side = start.side.counterpart();
                let Some(slot) = edit::best_slot(&diagram.blocks[block], side) else {
                    return Self::Refused(format!(
                        "This link needs {}, and {} shows none.",
                        side.noun(),
                        diagram.blocks[block].id
                    ));
                };
                Plug { block, side, slot }
            }
        };
        let is_where_it_was = loosened.is_some_and(|link| Plug::ends(diagram, link).contains(&end));
        edit::misfit(diagram, start, end).filter(|_| !is_where_it_was).map_or(Self::Fits(end), Self::Refused)
    }
}
