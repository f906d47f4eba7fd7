//! The picture of the document.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use quisim_core::base::diagnostic::Diagnostic;
use quisim_core::declaration::Side;
use quisim_core::graph::{Attributes, Diagram};
use quisim_core::model::Draft;
use quisim_picture::{GRID, Picture, Point, Rect, layout};

use crate::document::edit::{self, Plug, Slot};
use crate::document::session::Session;
use crate::document::{Key, Part};

#[derive(Default)]
pub(super) struct Scene {
    /// A gesture may move things in it before the text follows.
    pub picture: Picture,
    /// For each block with problems, their indices among the diagnostics.
    problems: HashMap<usize, Vec<usize>>,
    draft: Arc<Draft>,
    unfolded: HashSet<Key>,
    /// Where the blocks without a written position were put. They stay there.
    automatic: HashMap<Key, Point>,
}

impl Scene {
    pub fn is_behind(&self, session: &Session) -> bool {
        !Arc::ptr_eq(&self.draft, session.document.draft()) || self.unfolded != session.unfolded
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
        self.picture = Picture::new(diagram, &positions, &unfolded);
        self.draft = document.draft().clone();
        self.unfolded = session.unfolded.clone();
        self.problems.clear();
        for (index, diagnostic) in self.draft.diagnostics.iter().enumerate() {
            let block = match diagnostic.span.as_ref().and_then(|span| document.part_at(span.start)) {
                Some(Part::Block(block)) => block,
                Some(Part::Link(link)) => diagram.links[link].to.block,
                None => continue,
            };
            self.problems.entry(block).or_default().push(index);
        }
    }

    pub fn diagram(&self) -> &Diagram {
        &self.draft.diagram
    }

    pub fn problems(&self, block: usize) -> impl Iterator<Item = &Diagnostic> {
        self.problems.get(&block).into_iter().flatten().map(|&index| &self.draft.diagnostics[index])
    }

    pub fn rect(&self, block: usize) -> Rect {
        self.picture.blocks[block].rect
    }

    pub fn bounds(&self, part: Part) -> Rect {
        match part {
            Part::Block(block) => self.rect(block),
            Part::Link(link) => self.picture.links[link].bounds,
        }
    }

    pub fn set_rects(&mut self, rects: &[(usize, Rect)]) {
        self.picture.set_rects(&self.draft.diagram, rects);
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
        let near: Vec<Rect> =
            self.picture.blocks_in(wanted.expand(40.0 * f32::from(RINGS))).map(|block| self.rect(block)).collect();
        let steps = || (-RINGS..=RINGS).rev().map(|step| 3.0 * GRID * f32::from(step));
        let offsets = steps().flat_map(|x| steps().map(move |y| Point::new(x, y)));
        let free =
            offsets.filter(|&offset| near.iter().all(|rect| !rect.expand(19.0).intersects(wanted.translate(offset))));
        let length = |offset: &Point| offset.distance(Point::default());
        wanted.min + free.min_by(|a, b| length(a).total_cmp(&length(b))).unwrap_or_default()
    }
}
