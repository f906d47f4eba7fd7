//! The picture of the document.

use quisim_core::graph::Level;
use quisim_picture::Showing;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use quisim_core::base::diagnostic::Diagnostic;
use quisim_core::declaration::Side;
use quisim_core::graph::{Attributes, Diagram};
use quisim_core::model::Draft;
use quisim_picture::{GRID, Picture, Point, Rect, layout};

use crate::document::edit::{self, Plug, Slot};
use crate::document::session::Session;
use crate::document::session::names_inside;
use crate::document::{Key, Part};

#[derive(Default)]
pub(super) struct Board {
    /// A gesture may move things in it before the text follows.
    pub picture: Picture,
    /// For each block with problems, their indices among the diagnostics.
    problems: HashMap<usize, Vec<usize>>,
    draft: Arc<Draft>,
    pub level: Arc<Level>,
    /// Whether wires, and whether unused silver sockets, are hidden.
    pub hiding: [bool; 2],
    hidden: [bool; 2],
    unfolded: HashSet<Key>,
    /// Where the blocks without a written position were put. They stay there.
    automatic: HashMap<Key, Point>,
}

impl Board {
    pub fn is_behind(&self, session: &Session) -> bool {
        !Arc::ptr_eq(&self.level, session.document.level())
            || self.hiding != self.hidden
            || self.unfolded != session.unfolded
    }

    pub fn rebuild(&mut self, session: &Session) {
        let document = &session.document;
        let diagram = document.diagram();
        let keys: Vec<Key> = (0..diagram.blocks.len()).map(|block| document.key(Part::Block(block))).collect();
        let remembered: Vec<_> = keys.iter().map(|key| self.automatic.get(key).copied()).collect();
        let positions = layout::complete(diagram, &remembered);
        for ((block, &key), &position) in diagram.blocks.iter().zip(&keys).zip(&positions) {
            if block.setting("x").or(block.setting("y")).is_none() {
                self.automatic.insert(key, position);
            }
        }
        let unfolded = session.unfolded.iter().filter_map(|&key| document.block(key)).collect();
        let [hides_wires, hides_unused_sockets] = self.hiding;
        self.picture = Picture::new(diagram, &positions, &Showing { unfolded, hides_wires, hides_unused_sockets });
        (self.level, self.hidden) = (document.level().clone(), self.hiding);
        self.draft = document.draft().clone();
        self.unfolded = session.unfolded.clone();
        self.problems.clear();
        for (index, diagnostic) in self.draft.diagnostics.iter().enumerate() {
            let Some(start) = diagnostic.span.as_ref().map(|span| span.start) else { continue };
            let block = match document.part_at(start) {
                Some(Part::Block(block)) => Some(block),
                Some(Part::Link(link)) => Some(diagram.links[link].to.block),
                None => self.instance_with(start, &diagnostic.message),
            };
            block
                .into_iter()
                .for_each(|block| self.problems.entry(self.picture.shown_as(block)).or_default().push(index));
        }
    }

    /// The instance on this level that has a problem inside: the one that the message names, or else the first.
    fn instance_with(&self, offset: usize, message: &str) -> Option<usize> {
        let (syntax, blocks) = (&self.draft.syntax, &self.level.whole.blocks);
        let definition = syntax.items[syntax.item_at(offset)?].parent?;
        let instances = self.level.whole.instances_of(definition);
        self.level.stand_in(instances.min_by_key(|&block| !names_inside(message, &blocks[block]))?)
    }

    pub fn diagram(&self) -> &Diagram {
        &self.level.diagram
    }

    pub fn problems(&self, block: usize) -> impl Iterator<Item = &Diagnostic> {
        self.problems.get(&block).into_iter().flatten().map(|&index| &self.draft.diagnostics[index])
    }

    pub fn rect(&self, block: usize) -> Rect {
        self.picture.blocks[block].rect
    }

    pub fn bounds(&self, part: Part) -> Rect {
        match part {
            Part::Block(block) => self.rect(self.picture.shown_as(block)),
            Part::Link(link) => self.picture.links[link].bounds,
        }
    }

    /// The blocks that a marquee selects. It has to enclose a frame.
    pub fn caught_by(&self, area: Rect) -> impl Iterator<Item = usize> {
        self.picture
            .blocks_in(area)
            .filter(move |&block| !self.picture.blocks[block].is_frame || area.union(self.rect(block)) == area)
    }

    /// The selected blocks, with the members of selected Groups.
    pub fn with_members(&self, session: &Session) -> Vec<usize> {
        self.picture.frames.with_contents(session.selected_blocks())
    }

    pub fn set_rects(&mut self, rects: &[(usize, Rect)]) {
        self.picture.set_rects(&self.level.diagram, rects);
    }

    /// A socket that does not exist yet stands below its edge of the block.
    pub fn center(&self, plug: Plug) -> Point {
        let view = &self.picture.blocks[plug.block];
        match plug.slot {
            Slot::Port(port) => view.socket(plug.side, port).map_or(view.rect.center(), |socket| socket.center),
            Slot::New => Point::new(
                if plug.side.is_source() { view.rect.max.x } else { view.rect.min.x },
                view.rect.max.y + 14.0,
            ),
        }
    }

    /// The sockets that a block shows, then those that it can grow.
    pub fn plugs(&self, block: usize) -> impl Iterator<Item = Plug> {
        let shown = self.picture.blocks[block].sockets.iter().map(|socket| (socket.side, Slot::Port(socket.port)));
        let growing = Side::ALL
            .into_iter()
            .filter(move |&side| edit::growing_socket(&self.diagram().blocks[block], side).is_some());
        shown.chain(growing.map(|side| (side, Slot::New))).map(move |(side, slot)| Plug { block, side, slot })
    }

    /// The place nearest to `wanted` where it covers no block.
    pub fn free_place(&self, wanted: Rect) -> Point {
        const RINGS: i16 = 16;
        let is_solid = |block: &usize| !self.picture.blocks[*block].is_frame;
        let near: Vec<Rect> = self
            .picture
            .blocks_in(wanted.expand(40.0 * f32::from(RINGS)))
            .filter(is_solid)
            .map(|block| self.rect(block))
            .collect();
        let steps = || (-RINGS..=RINGS).rev().map(|step| 3.0 * GRID * f32::from(step));
        let offsets = steps().flat_map(|x| steps().map(move |y| Point::new(x, y)));
        let free =
            offsets.filter(|&offset| near.iter().all(|rect| !rect.expand(19.0).intersects(wanted.translate(offset))));
        let length = |offset: &Point| offset.distance(Point::default());
        wanted.min + free.min_by(|a, b| length(a).total_cmp(&length(b))).unwrap_or_default()
    }
}
