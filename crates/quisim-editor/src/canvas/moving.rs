//! Moving blocks: snapping, guides, and dropping one into a pipe.

use std::collections::BTreeMap;

use quisim_core::declaration::{Declaration, Side};
use quisim_core::graph::LinkKind;
use quisim_picture::{BlockView, Point, Rect};

use super::board::Board;
use crate::document::edit::{self, Refusal};
use crate::document::session::Session;
use crate::document::{Document, Part};
use crate::widgets::viewport::Viewport;

/// The room that a block in a pipe gets on each side.
const GAP: f32 = 40.0;

pub(super) struct Moving {
    before: Vec<(usize, Rect)>,
    /// The one under the pointer, which snaps.
    leader: (usize, Rect),
    can_splice: bool,
    /// The pipe that it would go into.
    pub pipe: Option<usize>,
    /// The block that it would be attached to, as a Resource to a Perform. It then goes back to its place.
    pub user: Option<usize>,
    /// Lines to the blocks that it is in line with.
    pub guides: Vec<[Point; 2]>,
}

impl Moving {
    pub fn new(board: &Board, session: &Session, leader: usize) -> Self {
        let before: Vec<_> = board.with_members(session).into_iter().map(|block| (block, board.rect(block))).collect();
        let block = &board.diagram().blocks[leader];
        let is_unpiped =
            [Side::Inlet, Side::Outlet].iter().flat_map(|&side| block.ports(side)).all(|port| port.links.is_empty());
        let can_splice = before.len() == 1 && is_unpiped && edit::lets_through(block);
        Self { before, leader: (leader, board.rect(leader)), can_splice, pipe: None, user: None, guides: Vec::new() }
    }

    pub fn update(&mut self, mut offset: Point, pointer: Point, snaps: bool, board: &mut Board, viewport: &Viewport) {
        let start = self.leader.1;
        self.guides.clear();
        if snaps {
            offset = self.snap(start.translate(offset), board, viewport) - start.min;
        }
        let rects: Vec<_> = self.before.iter().map(|&(block, rect)| (block, rect.translate(offset))).collect();
        let moved = board.diagram().blocks[self.leader.0].declaration;
        self.user = user_at(board, moved, pointer).filter(|_| self.before.len() == 1);
        if board.rect(self.leader.0) == start.translate(offset) {
            return;
        }
        if self.can_splice {
            // Pipes make way for a moving block, so they are looked for where they would be without it.
            board.set_rects(&self.before);
            self.pipe = pipe_near(board, pointer);
        }
        board.set_rects(&rects);
    }

    /// To the top or left edge of a block in sight, or else to the grid.
    fn snap(&mut self, rect: Rect, board: &Board, viewport: &Viewport) -> Point {
        let mut moved = vec![false; board.picture.blocks.len()];
        self.before.iter().for_each(|&(block, _)| moved[block] = true);
        let others: Vec<Rect> = board
            .picture
            .blocks_in(viewport.visible())
            .filter(|&block| !moved[block] && !board.picture.blocks[block].is_frame)
            .map(|block| board.rect(block))
            .collect();
        let in_line = |edge: fn(Point) -> f32| {
            let near = others.iter().filter(|other| (edge(other.min) - edge(rect.min)).abs() <= 6.0);
            near.min_by(|a, b| a.min.distance(rect.min).total_cmp(&b.min.distance(rect.min))).map(|other| other.min)
        };
        let (column, row) = (in_line(|point| point.x), in_line(|point| point.y));
        let grid = rect.min.snapped();
        let corner = Point::new(column.map_or(grid.x, |other| other.x), row.map_or(grid.y, |other| other.y));
        self.guides.extend(column.into_iter().chain(row).map(|other| [other, corner]));
        corner
    }

    pub fn finish(self, board: &Board, session: &mut Session) {
        if let Some(user) = self.user {
            session.attempt(|document| edit::attach(document, self.leader.0, user));
            return session.select([Part::Block(user)]);
        }
        let moved = self.before.iter().filter(|&&(block, rect)| board.rect(block) != rect);
        let positions: Vec<_> = moved.map(|&(block, _)| (block, board.rect(block).min)).collect();
        session.attempt(|document| {
            edit::place(document, positions);
            self.pipe.map_or(Ok(()), |pipe| {
                drop_into_pipe(document, board, pipe, self.leader.0, board.rect(self.leader.0).min)
            })
        });
    }
}

/// The block at a point that a block of this type can be attached to.
pub(super) fn user_at(board: &Board, dropped: &Declaration, point: Point) -> Option<usize> {
    let mut near = board.picture.blocks_in(Rect::between(point, point).expand(1.0));
    near.find(|&block| board.rect(block).contains(point) && edit::can_attach(dropped, &board.diagram().blocks[block]))
}

pub(super) fn pipe_near(board: &Board, point: Point) -> Option<usize> {
    const REACH: f32 = 16.0;
    let links = board.picture.links_in(Rect::between(point, point).expand(REACH));
    let pipes = links
        .map(|link| (link, &board.picture.links[link]))
        .filter(|(_, view)| view.kind == LinkKind::Pipe && view.is_visible);
    let distances =
        pipes.map(|(link, view)| (view.curve.nearest(point).0, link)).filter(|(distance, _)| *distance < REACH);
    distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, link)| link)
}

/// Splices the block in. On a level pipe it gets in line, and the blocks further right make room for it.
pub(super) fn drop_into_pipe(
    document: &mut Document,
    board: &Board,
    pipe: usize,
    block: usize,
    corner: Point,
) -> Result<(), Refusal> {
    edit::splice_in(document, pipe, block)?;
    let curve = &board.picture.links[pipe].curve;
    let (from, to) = (curve.start(), curve.end());
    if to.x <= from.x {
        return Ok(());
    }
    let view = BlockView::new(&document.diagram().blocks[block], corner, false);
    let inlet = view.socket(Side::Inlet, 0).map_or(corner, |socket| socket.center);
    let x = corner.x.min(to.x - GAP - view.rect.width()).max(from.x + GAP);
    let y = if (from.y - to.y).abs() < 1.0 { corner.y + from.y - inlet.y } else { corner.y };
    let lack = x + view.rect.width() + GAP - to.x;
    let others = (0..board.picture.blocks.len())
        .filter(|&other| other != block && lack > 0.0 && board.rect(other).min.x >= to.x);
    let pushed = others.map(|other| (other, board.rect(other).min + Point::new(lack, 0.0)));
    edit::place(document, pushed.chain([(block, Point::new(x, y))]));
    Ok(())
}

/// Moves the selected blocks, each to where `aim` puts its rectangle.
pub(super) fn move_selected(board: &Board, session: &mut Session, mut aim: impl FnMut(usize, Rect) -> Point) {
    let mut positions = BTreeMap::new();
    for block in session.selected_blocks() {
        let offset = aim(block, board.rect(block)) - board.rect(block).min;
        let moved = board.picture.frames.with_contents([block]).into_iter().filter(|_| offset != Point::default());
        positions.extend(moved.map(|block| (block, board.rect(block).min + offset)));
    }
    edit::place(&mut session.document, positions);
}
