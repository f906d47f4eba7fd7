//! The figures of the scene, and how they get to where the run has them.
//!
//! Each frame says where every entity is at its clock, and so gives each figure a target. On a track that target moves
//! with model time. A handover takes no model time, so the figure walks to its new place in at most [`LONGEST_WALK`]
//! real seconds, whatever the speed. A figure therefore always belongs to the block that the engine has it in.

use std::collections::{BTreeMap, HashMap, HashSet};

use quisim_core::declaration::Role;
use quisim_core::experiment::{Activity, EntityTag, UnitState};
use quisim_core::graph::Attributes;
use quisim_runner::message::{BlockState, Frame};

use super::seats::{RING, Seats};
use super::{Place, Purpose, Scene, way};
use crate::live::status;
use crate::{Point, Pose};

// In real seconds.
const LONGEST_WALK: f32 = 1.0;
const SHORTEST_WALK: f32 = 0.35;
const FADING: f32 = 0.2;
/// How soon a figure has made up most of a small distance, as when a line moves up.
const SHUFFLING: f32 = 0.09;
const STRIDE: f32 = 0.14;
/// In scene units a real second, unless that takes too long.
const WALKING_SPEED: f32 = 420.0;
/// More handovers than this in one frame, or figures on their way out, are not worth walking.
const MOST_TRIPS: usize = 200;
const MOST_WAYPOINTS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Key {
    Entity(u64),
    /// The Resource, and which of its units.
    Unit(usize, usize),
}

#[derive(Clone, Copy, PartialEq)]
enum Job {
    Entity(u64),
    /// At this block.
    Repair(usize),
}

pub struct Figure {
    /// `None` for a unit of a Resource.
    pub entity: Option<(EntityTag, Activity)>,
    /// The block in whose place it belongs.
    pub block: usize,
    pub at: Point,
    pub size: f32,
    pub(super) pose: Pose,
    pub(super) opacity: f32,
    pub(super) unit: UnitState,
    /// It is no longer among those that the frame shows, and walks off or fades.
    pub(super) is_gone: bool,
    seat: usize,
    job: Option<Job>,
    target: Target,
    walk: Option<Walk>,
}

#[derive(Clone, Copy)]
struct Target {
    at: Point,
    size: f32,
    /// The way that it looks once it is there.
    faces_left: bool,
}

struct Walk {
    /// They end at the target, which may move.
    points: Vec<Point>,
    seconds: f32,
    elapsed: f32,
}

#[derive(Default)]
pub struct Crowd {
    pub(super) figures: BTreeMap<Key, Figure>,
    /// The seats of each place, and how many of its entities have none.
    pub(super) seating: HashMap<usize, (Seats, usize)>,
    /// The blocks that entities have been through since the last frame.
    trips: BTreeMap<u64, (EntityTag, Vec<usize>)>,
    is_moving: bool,
}

impl Figure {
    pub fn is_walking(&self) -> bool {
        self.walk.is_some()
    }

    fn new(block: usize, target: Target) -> Self {
        let (entity, job, walk, pose) = Default::default();
        Self {
            entity,
            block,
            at: target.at,
            size: target.size,
            pose,
            opacity: 0.0,
            unit: UnitState::Idle,
            is_gone: false,
            seat: 0,
            job,
            target,
            walk,
        }
    }

    fn set_off(&mut self, waypoints: Vec<Point>) {
        let ahead = self.walk.take().filter(|_| !waypoints.is_empty()).map(Walk::ahead).unwrap_or_default();
        let mut points: Vec<Point> = ahead.into_iter().chain(waypoints).chain([self.target.at]).collect();
        points.splice(..points.len().saturating_sub(MOST_WAYPOINTS), [self.at]);
        let seconds = (way::length(&points) / WALKING_SPEED).clamp(SHORTEST_WALK, LONGEST_WALK);
        self.walk = Some(Walk { points, seconds, elapsed: 0.0 });
    }

    /// Tells whether it is still on the move.
    fn advance(&mut self, seconds: f32) -> bool {
        let (before, target, closing) = (self.at, self.target, 1.0 - (-seconds / SHUFFLING).exp());
        self.walk.iter_mut().for_each(|walk| walk.elapsed += seconds);
        self.walk.take_if(|walk| walk.elapsed >= walk.seconds).into_iter().for_each(|_| self.at = target.at);
        self.size += (target.size - self.size) * closing;
        if let Some(walk) = &mut self.walk {
            *walk.points.last_mut().expect("a walk ends at its target") = target.at;
            self.at = way::along(&walk.points, walk.elapsed / walk.seconds);
            let is_mirrored =
                if (self.at.x - before.x).abs() > 0.5 { self.at.x < before.x } else { self.pose.is_mirrored };
            self.pose = Pose { is_mirrored, is_striding: (walk.elapsed / STRIDE) % 2.0 < 1.0 };
        } else {
            self.at = self.at.lerp(target.at, closing);
            self.pose = Pose { is_mirrored: target.faces_left, is_striding: false };
        }
        let is_there = self.walk.is_none() && self.at.distance(target.at) + (self.size - target.size).abs() < 0.3;
        if is_there {
            (self.at, self.size) = (target.at, target.size);
        }
        let is_fading = self.is_gone && self.walk.is_none();
        self.opacity = (self.opacity + seconds / FADING * if is_fading { -1.0 } else { 1.0 }).clamp(0.0, 1.0);
        !is_there || self.opacity < 1.0 || self.is_gone
    }
}

impl Walk {
    /// The waypoints that it has yet to pass.
    fn ahead(self) -> Vec<Point> {
        let mut passed = way::length(&self.points) * self.elapsed / self.seconds;
        let is_behind = |leg: &&[Point]| {
            passed -= leg[0].distance(leg[1]);
            passed >= 0.0
        };
        self.points[..self.points.len() - 1].windows(2).skip_while(is_behind).map(|leg| leg[1]).collect()
    }
}

impl Crowd {
    pub(crate) fn expect(&mut self, entity: &EntityTag, from: usize, to: usize) {
        if self.trips.len() < MOST_TRIPS {
            let (_, blocks) = self.trips.entry(entity.number).or_insert_with(|| (entity.clone(), vec![from]));
            blocks.extend((blocks.len() < MOST_WAYPOINTS).then_some(to));
        }
    }

    pub fn is_moving(&self) -> bool {
        self.is_moving
    }

    /// The entities that the last frame has, as far as there are seats for them.
    pub fn entities(&self) -> impl Iterator<Item = (&EntityTag, &Figure)> {
        self.figures
            .values()
            .filter(|figure| !figure.is_gone)
            .filter_map(|figure| Some((&figure.entity.as_ref()?.0, figure)))
    }

    #[cfg(test)]
    pub(crate) fn units(&self, resource: usize) -> impl Iterator<Item = &Figure> {
        self.figures.range(Key::Unit(resource, 0)..=Key::Unit(resource, usize::MAX)).map(|(_, figure)| figure)
    }

    /// How many of a block's entities are only counted.
    pub fn unseated(&self, block: usize) -> usize {
        self.seating.get(&block).map_or(0, |(_, unseated)| *unseated)
    }

    pub fn entity_at(&self, point: Point) -> Option<&Figure> {
        let near =
            self.entities().map(|(_, figure)| figure).filter(|figure| figure.at.distance(point) <= 0.55 * figure.size);
        near.min_by(|a, b| a.at.distance(point).total_cmp(&b.at.distance(point)))
    }

    /// Takes in a frame, and lets real time pass. With an infinite time everybody has arrived.
    pub fn follow(&mut self, scene: &Scene, frame: &Frame, seconds: f32) {
        self.figures.values_mut().for_each(|figure| figure.is_gone = true);
        self.seating.clear();
        let shown = || scene.places.iter().filter_map(|place| Some((place, frame.block(place.block)?)));
        for (place, state) in shown() {
            match place.purpose {
                Purpose::Gate | Purpose::Line => self.line_up(scene, place, state),
                Purpose::Stations => self.station(scene, place, state),
                Purpose::Track => self.carry(scene, place, state, frame.clock),
                // A State's entities are few and brief, and would hide its count.
                Purpose::Count => _ = self.seating.insert(place.block, (place.seats(1), state.holding.count)),
                Purpose::Home | Purpose::Tank | Purpose::Field | Purpose::Room => {}
            }
        }
        let mut helpers = HashMap::new();
        shown()
            .filter(|(place, _)| place.purpose == Purpose::Home)
            .for_each(|(place, state)| self.staff(scene, frame, place, state, &mut helpers));
        self.see_off(scene);
        let mut is_moving = false;
        self.figures.retain(|_, figure| {
            let moves = figure.advance(seconds.min(f32::MAX));
            let stays = !figure.is_gone || figure.opacity > 0.0 || figure.walk.is_some();
            is_moving |= moves && stays;
            stays
        });
        self.is_moving = is_moving;
    }

    /// Has an entity be at a target, and walk there if that is in another place.
    fn put(
        &mut self,
        scene: &Scene,
        block: usize,
        (tag, activity): &(EntityTag, Activity),
        target: Target,
    ) -> &mut Figure {
        let trip = self.trips.remove(&tag.number).map(|(_, blocks)| blocks);
        let start = trip.as_ref().and_then(|blocks| scene.place(blocks[0])).map(|place| place.floor().center());
        let figure = self
            .figures
            .entry(Key::Entity(tag.number))
            .or_insert_with(|| Figure { at: start.unwrap_or(target.at), ..Figure::new(block, target) });
        let from = std::mem::replace(&mut figure.block, block);
        (figure.entity, figure.target, figure.is_gone) = (Some((tag.clone(), *activity)), target, false);
        if let Some(blocks) = trip.or((from != block).then(|| vec![from, block])) {
            figure.set_off(waypoints(scene, &blocks));
        }
        figure
    }

    fn line_up(&mut self, scene: &Scene, place: &Place, state: &BlockState) {
        let (holding, seats) = (&state.holding, place.seats(state.holding.count.max(place.planned.min(12))));
        let room = seats.count.min(holding.entities.len());
        // The count takes the last seats.
        let seated = if holding.count > room { room.min(seats.count.saturating_sub(4)) } else { room };
        for (seat, entity) in holding.entities[..seated].iter().enumerate() {
            self.put(
                scene,
                place.block,
                entity,
                Target { at: seats.center(seat), size: seats.size, faces_left: place.faces_left },
            );
        }
        self.seating.insert(place.block, (seats, holding.count - seated));
    }

    /// A job keeps its station while others come and go.
    fn station(&mut self, scene: &Scene, place: &Place, state: &BlockState) {
        let own_seat = |tag: &EntityTag| {
            self.figures
                .get(&Key::Entity(tag.number))
                .filter(|it| it.block == place.block && it.seat != usize::MAX)
                .map(|it| it.seat)
        };
        let kept: Vec<Option<usize>> = state.holding.entities.iter().map(|(tag, _)| own_seat(tag)).collect();
        let capacity = Some(status::capacity(&scene.diagram.blocks[place.block], state)).filter(|it| it.is_finite());
        let needed = (state.holding.count + status::empty_failed_places(state))
            .max(capacity.map_or(place.planned, |it| it as usize));
        let seats = place.seats(kept.iter().flatten().fold(needed.max(1), |needed, seat| needed.max(seat + 1)));
        let mut taken = HashSet::new();
        let kept: Vec<Option<usize>> =
            kept.into_iter().map(|seat| seat.filter(|&seat| seat < seats.count && taken.insert(seat))).collect();
        let (mut free, mut seated) = ((0..seats.count).filter(|seat| !taken.contains(seat)), 0);
        for (entity, seat) in state.holding.entities.iter().zip(kept) {
            let Some(seat) = seat.or_else(|| free.next()) else { continue };
            let target = Target {
                at: place.in_station(&seats, seat, RING / 2.0),
                size: seats.size,
                faces_left: place.faces_left,
            };
            self.put(scene, place.block, entity, target).seat = seat;
            seated += 1;
        }
        self.seating.insert(place.block, (seats, state.holding.count - seated));
    }

    fn carry(&mut self, scene: &Scene, place: &Place, state: &BlockState, now: f64) {
        let block = &scene.diagram.blocks[place.block];
        let spacing = (block.number("spacing") / block.number("length")) as f32 * way::length(&place.path);
        let size = if spacing > 0.0 {
            (1.05 * spacing).max(0.4 * place.figure_size).min(place.figure_size)
        } else {
            place.figure_size
        };
        for entity in &state.holding.entities {
            let (at, faces_left) = place.on_track(entity.1, now);
            self.put(scene, place.block, entity, Target { at, size, faces_left });
        }
        self.seating.insert(place.block, (place.seats(1), state.holding.count - state.holding.entities.len()));
    }

    /// The stations of a place that have an entity, each with its number.
    pub(super) fn occupied(&self, state: &BlockState) -> HashMap<usize, u64> {
        let seat = |number| Some((self.figures.get(&Key::Entity(number)).filter(|it| !it.is_gone)?.seat, number));
        state.holding.entities.iter().filter_map(|(tag, _)| seat(tag.number)).collect()
    }

    /// `helpers` counts those who already stand by each entity.
    fn staff(
        &mut self,
        scene: &Scene,
        frame: &Frame,
        home: &Place,
        state: &BlockState,
        helpers: &mut HashMap<u64, usize>,
    ) {
        let Some(units) = &state.units else { return };
        let count = if units.capacity.is_some() { units.each.len() } else { units.working.min(units.each.len()) };
        let seats = home.seats(count.max(1));
        let repairs = repairs(scene, frame, home.block).take(units.working.saturating_sub(units.tenants.len()));
        let mut jobs: Vec<Job> = units.tenants.iter().map(|&number| Job::Entity(number)).chain(repairs).collect();
        let shown = count.min(seats.count);
        let keep = |unit: usize| {
            let job =
                self.figures.get(&Key::Unit(home.block, unit))?.job.filter(|_| units.each[unit] != UnitState::Down)?;
            Some(jobs.remove(jobs.iter().position(|it| *it == job)?))
        };
        let kept: Vec<Option<Job>> = (0..shown).map(keep).collect();
        for (unit, job) in kept.into_iter().enumerate() {
            let is_down = units.each[unit] == UnitState::Down;
            let job = job.or_else(|| jobs.pop_if(|_| !is_down));
            let at_home = (home.block, Target { at: seats.center(unit), size: seats.size, faces_left: false });
            let goes = job.filter(|_| home.symbol.is_some_and(|symbol| symbol.sort.is_mobile()));
            let (block, target) = goes.and_then(|job| self.workplace(scene, job, helpers)).unwrap_or(at_home);
            let figure = self.figures.entry(Key::Unit(home.block, unit)).or_insert_with(|| Figure::new(block, target));
            let has_moved = figure.block != block || figure.job != job && goes.is_some();
            (figure.block, figure.job, figure.target, figure.is_gone) = (block, job, target, false);
            figure.unit = if is_down {
                UnitState::Down
            } else if job.is_some() {
                UnitState::Working
            } else {
                UnitState::Idle
            };
            if has_moved {
                figure.set_off(Vec::new());
            }
        }
        self.seating.insert(home.block, (seats, units.capacity.unwrap_or(units.working).saturating_sub(shown)));
    }

    fn workplace(&self, scene: &Scene, job: Job, helpers: &mut HashMap<u64, usize>) -> Option<(usize, Target)> {
        match job {
            Job::Entity(number) => {
                let entity = self.figures.get(&Key::Entity(number)).filter(|it| !it.is_gone)?;
                let (place, nth) = (scene.place(entity.block)?, helpers.entry(number).or_default());
                let Target { at, size, faces_left } = entity.target;
                *nth += 1;
                Some((
                    entity.block,
                    Target {
                        at: at + place.beside(*nth - 1, size),
                        size,
                        faces_left: faces_left == (place.purpose == Purpose::Track),
                    },
                ))
            }
            Job::Repair(block) => {
                let place = scene.place(block)?;
                let at = place.floor().max - Point::new(0.1, 0.5) * place.figure_size;
                Some((block, Target { at, size: place.figure_size, faces_left: true }))
            }
        }
    }

    /// Those who have gone to an exit, into a packet or into a counted crowd walk there before they fade.
    fn see_off(&mut self, scene: &Scene) {
        let leaving = self.figures.values().filter(|figure| figure.is_gone).count();
        for (tag, blocks) in std::mem::take(&mut self.trips).into_values().take(MOST_TRIPS.saturating_sub(leaving)) {
            let Some(place) = blocks.last().and_then(|&block| scene.place(block)) else { continue };
            let target = Target { at: place.floor().center(), size: place.seats(1).size, faces_left: place.faces_left };
            self.trips.insert(tag.number, (tag.clone(), blocks));
            let figure = self.put(scene, place.block, &(tag, Activity::Standing), target);
            (figure.is_gone, figure.seat) = (true, usize::MAX);
        }
    }
}

/// Along the walkways through some blocks, which are taken backwards after a step back.
fn waypoints(scene: &Scene, blocks: &[usize]) -> Vec<Point> {
    let leg = |pair: &[usize]| match (scene.walkway([pair[0], pair[1]]), scene.walkway([pair[1], pair[0]])) {
        (Some(walkway), _) => walkway.corners.clone(),
        (None, Some(walkway)) => walkway.corners.iter().rev().copied().collect(),
        (None, None) => Vec::new(),
    };
    blocks.windows(2).flat_map(leg).collect()
}

/// Where a Resource's units may be mending something. The run tells only how many are.
fn repairs<'a>(scene: &'a Scene, frame: &'a Frame, crew: usize) -> impl Iterator<Item = Job> + 'a {
    let users = scene.diagram.blocks[crew].named_by.iter().map(|&user| &scene.diagram.blocks[user]);
    let downtimes = users.filter(move |user| user.role() == Role::Downtime && user.named("uses").any(|it| it == crew));
    let down = |target: usize| frame.block(target).and_then(|state| Some(state.units.as_ref()?.down)).unwrap_or(0);
    downtimes
        .flat_map(|downtime| downtime.named("target"))
        .flat_map(move |target| std::iter::repeat_n(Job::Repair(target), down(target)))
}
