//! Where every block, socket and link of a model is, and the shapes that show them.

mod body;
mod card;
mod continuous;
mod density;
mod link;
mod paint;
mod priority;
mod results;
mod route;
mod units;

use quisim_core::graph::Block;
use quisim_core::graph::{Attributes, LinkKind};
use std::collections::HashSet;

use quisim_core::declaration::Side;
use quisim_core::graph::{Diagram, End};

pub use card::Glance;
pub(crate) use continuous::filling;
pub use link::{Bends, LinkView, link_preview};
pub use paint::Detail;
pub use units::cross;

use crate::block::SocketView;
use crate::block::{BlockView, Legend, SOCKET_RADIUS};
use crate::frames::Frames;
use crate::geometry::{Point, Rect};
use crate::layout;
use crate::shape::Shape;
use crate::theme::Theme;

/// Blocks and links have the indices that they have in the [`Diagram`].
#[derive(Clone, Debug, Default)]
pub struct Picture {
    pub blocks: Vec<BlockView>,
    pub links: Vec<LinkView>,
    pub frames: Frames,
    /// For each block: itself, or the collapsed Group that is drawn in its place.
    shown_as: Vec<usize>,
}

/// How much of the data side is drawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Showing {
    /// The blocks that show their seldom used sockets too.
    pub unfolded: HashSet<usize>,
    pub hides_wires: bool,
    /// The silver ones without a wire, except on the blocks that are unfolded.
    pub hides_unused_sockets: bool,
}

/// What is under the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hit {
    Socket(End, Side),
    Block(usize),
    Link(usize),
}

/// Up to this many links, all make way for a block while it is dragged; beyond, only its own follow it.
const LINKS_REROUTED_LIVE: usize = 200;

impl Picture {
    /// The model as its text places it, with the other blocks laid out automatically.
    pub fn of(diagram: &Diagram) -> Self {
        Self::new(diagram, &layout::complete(diagram, &[]), &Showing::default())
    }

    /// `positions` has every block's top left corner, as [`layout::complete`] gives them.
    pub fn new(diagram: &Diagram, positions: &[Point], showing: &Showing) -> Self {
        let legend = Legend::of(diagram);
        let view = |(index, block): (usize, &Block)| {
            let is_unfolded = showing.unfolded.contains(&index);
            let mut view = legend.view(index, positions[index], is_unfolded);
            let is_used = |socket: &SocketView| {
                socket.side.carries_entities()
                    || socket.tag.is_some()
                    || !block.ports(socket.side)[socket.port].links.is_empty()
            };
            view.sockets.retain(|socket| !showing.hides_unused_sockets || is_unfolded || is_used(socket));
            view
        };
        let (blocks, shown_as) =
            (diagram.blocks.iter().enumerate().map(view).collect(), (0..diagram.blocks.len()).collect());
        let mut picture = Self { blocks, links: Vec::new(), frames: Frames::of(diagram), shown_as };
        picture.collapse(diagram);
        picture.fit_frames();
        for (index, link) in diagram.links.iter().enumerate() {
            let [from, to] = [link.from, link.to].map(|end| picture.shown_as[end.block]);
            let ends = [&picture.blocks[from], &picture.blocks[to]];
            let is_present = ends.iter().all(|end| end.is_present) && (from != to || from == link.from.block);
            let is_wanted = link.kind == LinkKind::Pipe || !showing.hides_wires;
            picture.links.push(LinkView::new(
                diagram,
                index,
                is_present,
                is_wanted && ends.iter().all(|end| end.is_visible),
            ));
        }
        picture.route(diagram, (0..diagram.links.len()).collect());
        picture
    }

    fn collapse(&mut self, diagram: &Diagram) {
        for &group in self.frames.innermost_first.iter().rev() {
            if diagram.blocks[group].flag("collapsed") || !self.blocks[group].is_present {
                for &member in self.frames.members(group) {
                    self.shown_as[member] = self.shown_as[group];
                    (self.blocks[member].is_present, self.blocks[member].is_visible) = (false, false);
                }
            }
        }
    }

    /// A collapsed Group stands at the top left of its members.
    fn fit_frames(&mut self) {
        for &group in &self.frames.innermost_first {
            let members = self.frames.members(group).iter().map(|&member| self.blocks[member].rect);
            let (around, view) = (members.reduce(Rect::union).unwrap_or_default(), &mut self.blocks[group]);
            view.set_rect(if view.is_frame { Frames::around(around) } else { Rect::at(around.min, view.rect.size()) });
        }
    }

    /// The block itself, or the collapsed Group that is drawn in its place.
    pub fn shown_as(&self, block: usize) -> usize {
        self.shown_as[block]
    }

    /// Where a link meets a block.
    pub(super) fn anchor(blocks: &[BlockView], shown_as: &[usize], end: End, side: Side) -> Point {
        match shown_as[end.block] {
            block if block == end.block => blocks[block].anchor(side, end.port),
            group => blocks[group].edge(side),
        }
    }

    /// Moves or resizes blocks during a gesture, which is much cheaper than a new picture. Their links follow.
    pub fn set_rects(&mut self, diagram: &Diagram, rects: &[(usize, Rect)]) {
        let mut is_moved = vec![diagram.links.len() <= LINKS_REROUTED_LIVE; self.blocks.len()];
        for &(block, rect) in rects {
            self.blocks[block].set_rect(rect);
            is_moved[block] = true;
        }
        self.fit_frames();
        let links = diagram.links.iter().enumerate();
        let moved = links.filter(|(_, link)| is_moved[link.from.block] || is_moved[link.to.block]);
        self.route(diagram, moved.map(|(index, _)| index).collect());
    }

    /// Bends a link during a gesture.
    pub fn set_bends(&mut self, link: usize, bends: Bends) {
        self.links[link].set_bends(bends);
    }

    fn route(&mut self, diagram: &Diagram, links: Vec<usize>) {
        route::route(diagram, (&self.blocks, &self.shown_as), &mut self.links, links.clone());
        priority::place_numbers(diagram, &mut self.links, &links);
    }

    /// Around all that is visible; `None` if nothing is.
    pub fn bounds(&self) -> Option<Rect> {
        let blocks = self.blocks.iter().filter(|block| block.is_visible).map(BlockView::bounds);
        blocks.chain(self.links.iter().filter(|link| link.is_visible).map(|link| link.bounds)).reduce(Rect::union)
    }

    /// The blocks that reach into an area, from back to front, hidden ones too.
    pub fn blocks_in(&self, area: Rect) -> impl DoubleEndedIterator<Item = usize> {
        let layer = move |notes| {
            let blocks = self.blocks.iter().enumerate();
            blocks.filter(move |(_, block)| {
                block.is_present && block.is_backdrop() == notes && block.bounds().intersects(area)
            })
        };
        layer(true).chain(layer(false)).map(|(index, _)| index)
    }

    /// The links that may reach into an area, those of hidden blocks too.
    pub fn links_in(&self, area: Rect) -> impl Iterator<Item = usize> {
        self.links
            .iter()
            .enumerate()
            .filter(move |(_, link)| link.is_present && link.bounds.intersects(area))
            .map(|(index, _)| index)
    }

    /// The frontmost thing at a point, hidden or not. Sockets and links are found from `reach` away.
    pub fn hit(&self, point: Point, reach: f32) -> Option<Hit> {
        let block = self.block_at(point);
        (self.socket_at(point, reach).map(|(end, side)| Hit::Socket(end, side)))
            .or(block.filter(|&block| !self.blocks[block].is_backdrop()).map(Hit::Block))
            .or_else(|| self.link_at(point, reach).map(Hit::Link))
            .or(block.map(Hit::Block))
    }

    /// A frame is taken by its title alone, so that what it encloses is ordinary canvas.
    pub fn block_at(&self, point: Point) -> Option<usize> {
        let handle = |view: &BlockView| if view.is_frame { view.header } else { view.rect };
        self.blocks_in(Rect::between(point, point)).rev().find(|&block| handle(&self.blocks[block]).contains(point))
    }

    /// The nearest socket whose rim is within `reach`.
    pub(crate) fn socket_at(&self, point: Point, reach: f32) -> Option<(End, Side)> {
        let sockets = (self.blocks_in(Rect::between(point, point).expand(reach)).rev())
            .flat_map(|block| self.blocks[block].sockets.iter().map(move |socket| (block, socket)));
        let distances = sockets
            .map(|(block, socket)| (socket.center.distance(point), (End { block, port: socket.port }, socket.side)));
        nearest(distances, SOCKET_RADIUS + reach)
    }

    /// The nearest link within `reach`.
    pub(crate) fn link_at(&self, point: Point, reach: f32) -> Option<usize> {
        let links = self.links_in(Rect::between(point, point).expand(reach));
        nearest(links.map(|link| (self.links[link].curve.nearest(point).0, link)), reach)
    }

    /// All that is visible, from back to front. `body` adds what a block shows inside.
    pub fn shapes(&self, diagram: &Diagram, theme: &Theme, mut body: impl FnMut(usize, &mut Vec<Shape>)) -> Vec<Shape> {
        let mut shapes = Vec::new();
        let mut add_blocks = |notes: bool, shapes: &mut Vec<Shape>| {
            for (index, view) in self.blocks.iter().enumerate() {
                if view.is_visible && view.is_backdrop() == notes {
                    view.shapes(&diagram.blocks[index], theme, shapes);
                    body(index, shapes);
                }
            }
        };
        let links = || self.links.iter().filter(|link| link.is_visible);
        add_blocks(true, &mut shapes);
        links().for_each(|link| link.shapes(theme, Detail::Full, &mut shapes));
        add_blocks(false, &mut shapes);
        links().for_each(|link| link.priority_shapes(theme, &mut shapes));
        shapes
    }
}

fn nearest<T>(distances: impl Iterator<Item = (f32, T)>, reach: f32) -> Option<T> {
    distances.filter(|(distance, _)| *distance <= reach).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}
