//! The scene: a model as places and walkways, with its entities and staff as figures.
//!
//! A [`Scene`] is what stands still. It follows from the text alone: every place is first arranged from the flow, and
//! the model's scenery then moves some. A [`Crowd`] has the figures, and follows the frames of a run.

mod arrange;
mod crowd;
mod draw;
mod labels;
mod place;
mod props;
mod seats;
#[cfg(test)]
mod tests;
mod walkway;
pub mod way;

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use quisim_core::blocks::types;
use quisim_core::declaration::Role;
use quisim_core::graph::{Diagram, walk};

pub use self::crowd::{Crowd, Figure};
pub use self::draw::Lens;
pub use self::place::{Place, Purpose};
pub use self::props::{Plans, Prop};
pub use self::walkway::Walkway;
use crate::{Cast, Frames, Point, Rect};

/// The least size of a place, and the longest side of anything.
pub const SMALLEST: Point = Point::new(40.0, 50.0);
const LARGEST: f32 = 20_000.0;

/// Blocks are indices into the whole diagram.
#[derive(Default)]
pub struct Scene {
    /// A room comes before what is in it.
    pub places: Vec<Place>,
    pub walkways: Vec<Walkway>,
    /// Floor plans, walls and captions, from back to front.
    pub props: Vec<Prop>,
    bounds: Option<Rect>,
    by_block: HashMap<usize, usize>,
    /// By the blocks at their ends.
    by_ends: HashMap<[usize; 2], usize>,
    pub(crate) diagram: Arc<Diagram>,
}

impl Scene {
    pub fn new(diagram: &Arc<Diagram>, cast: &Cast, plans: &Plans) -> Self {
        let mut scene = Self { diagram: diagram.clone(), places: places(diagram, cast), ..Self::default() };
        scene.by_block = scene.places.iter().enumerate().map(|(index, place)| (place.block, index)).collect();
        let links = walkway::links(&scene);
        arrange::arrange(&mut scene.places, &links, diagram);
        scene.walkways = walkway::lay(&scene, &links);
        scene.by_ends = scene.walkways.iter().enumerate().map(|(index, walkway)| (walkway.ends, index)).collect();
        scene.props = props::of(diagram, plans, scene.find_bounds().unwrap_or_default());
        scene.bounds = scene.find_bounds();
        scene
    }

    pub fn place(&self, block: usize) -> Option<&Place> {
        Some(&self.places[*self.by_block.get(&block)?])
    }

    pub fn walkway(&self, ends: [usize; 2]) -> Option<&Walkway> {
        Some(&self.walkways[*self.by_ends.get(&ends)?])
    }

    /// The rooms around a place, from the innermost.
    pub fn rooms_around<'a>(&'a self, place: &'a Place) -> impl Iterator<Item = &'a Place> {
        std::iter::successors(Some(place), |place| Some(&self.places[place.room?])).skip(1)
    }

    /// What is in a room, at any depth.
    pub fn contents(&self, room: &Place) -> impl Iterator<Item = &Place> {
        let inner = |&place: &usize| self.places[place].inner.iter().copied();
        walk::depth_first(room.inner.clone(), move |place| inner(&place)).map(|place| &self.places[place])
    }

    /// `None` if the scene is empty.
    pub fn bounds(&self) -> Option<Rect> {
        self.bounds
    }

    fn find_bounds(&self) -> Option<Rect> {
        let corners =
            self.walkways.iter().flat_map(|walkway| &walkway.corners).map(|&it| Rect::between(it, it).expand(14.0));
        let rects = self.places.iter().map(|place| place.rect).chain(self.props.iter().map(|prop| prop.rect));
        rects.chain(corners).reduce(Rect::union).map(|bounds| bounds.expand(6.0))
    }

    /// The blocks whose state shows in an area, each with the most entities that it can draw.
    pub fn seats(&self, area: Rect) -> BTreeMap<usize, usize> {
        /// In all places together, beyond what every block is given.
        const MOST: usize = 5000;
        let is_seen =
            |place: &&Place| [*place].into_iter().chain(self.rooms_around(place)).any(|it| it.rect.intersects(area));
        let shown: Vec<&Place> =
            self.places.iter().filter(|place| place.purpose != Purpose::Room).filter(is_seen).collect();
        let mut left = MOST;
        let share = |place: &Place| {
            let seats = place.most_figures().min(left);
            left -= seats;
            (place.block, seats)
        };
        let states = shown.iter().filter(|place| place.purpose == Purpose::Count);
        let populations =
            Vec::from_iter(states.filter_map(|place| Some((self.diagram.population_of(place.block)?, 0))));
        populations.into_iter().chain(shown.into_iter().map(share)).collect()
    }

    /// The agent or the cell that is drawn at a point.
    pub fn agent_at(&self, sight: &crate::live::Sight, point: Point) -> Option<quisim_runner::message::AgentKey> {
        self.place_at(point).and_then(|place| sight.agent_at(place.block, place.floor(), point))
    }

    /// The frontmost place at a point, rooms apart.
    pub fn place_at(&self, point: Point) -> Option<&Place> {
        self.places.iter().rev().find(|place| place.purpose != Purpose::Room && place.contains(point))
    }
}

/// With their natural sizes, and all at the origin.
fn places(diagram: &Diagram, cast: &Cast) -> Vec<Place> {
    let (blocks, frames) = (&diagram.blocks, Frames::of(diagram));
    let mut rooms: Vec<Option<usize>> = blocks.iter().map(|block| block.scope).collect();
    for group in (0..blocks.len()).filter(|&block| blocks[block].role() == Role::Frame) {
        let members = frames.members(group).iter().filter(|&&member| blocks[member].scope == blocks[group].scope);
        members.for_each(|&member| rooms[member] = Some(group));
    }
    let items = (0..blocks.len()).filter(|&item| blocks[item].is(types::SCENE_PLACE));
    let items: HashMap<usize, usize> =
        items.filter_map(|item| Some((blocks[item].named("of").next()?, item))).collect();
    let maker = place::Maker::new(diagram, cast, &items);
    let (mut places, mut made) = (Vec::<Place>::new(), HashMap::<usize, usize>::new());
    for block in (0..blocks.len()).filter(|&block| Purpose::of(&blocks[block]).is_some_and(|it| it != Purpose::Room)) {
        let outwards: Vec<usize> = std::iter::successors(Some(block), |&block| rooms[block]).collect();
        if outwards.iter().any(|&it| maker.is_hidden(it)) {
            continue;
        }
        for &block in outwards.iter().rev() {
            let room = rooms[block].map(|room| made[&room]);
            made.entry(block).or_insert_with(|| {
                let index = places.len();
                room.into_iter().for_each(|room| places[room].inner.push(index));
                places.push(maker.place(block, room));
                index
            });
        }
    }
    places
}
