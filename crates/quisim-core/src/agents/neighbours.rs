//! Finds the agents around `self`, and makes a number of them.

use super::geometry::{Place, direction, wrapped};
use super::population::{Agent, Population, State};
use super::properties::Property;
use super::world::World;
use crate::base::value::Value;
use crate::script::library::{Among, Gist};

/// The lists that searches use again and again.
#[derive(Clone, Default)]
pub(super) struct Found {
    /// The last search by distance, which code often repeats: of which population, by whom, from where, and at which
    /// count of the moves.
    search: Option<(usize, u64, Place, u64)>,
    radius: f64,
    /// What that has found, and how far away, squared.
    near: Vec<u32>,
    squares: Vec<f64>,
    near_count: usize,
    chosen: Vec<u32>,
    /// For working out triggers.
    pub spare: (Vec<usize>, Vec<(u32, u64)>),
}

/// Whom a function means.
#[derive(Clone, Copy)]
pub(super) struct Search {
    pub among: Among,
    pub population: usize,
    pub state: Option<State>,
    /// A radius, or a number of agents.
    pub extent: f64,
}

/// A hair more, so that an agent counts at the very distance that `DISTANCE` gives for it.
#[inline]
pub(super) fn squared(radius: f64) -> f64 {
    radius * radius * (1.0 + 4.0 * f64::EPSILON)
}

/// As [`World::nearest`] gives them.
fn closest(mut all: Vec<(f64, u32, u32)>, count: usize) -> (Vec<(f64, u32, u32)>, f64) {
    if all.len() < count {
        return (all, f64::INFINITY);
    }
    let reach = all.select_nth_unstable_by_key(count - 1, |it| (it.0.to_bits(), it.1)).1.0.sqrt();
    all.truncate(count);
    (all, reach)
}

impl World {
    /// Leaves those within a radius, and perhaps more, in `found.near`.
    #[inline]
    fn search_near(&mut self, me: Agent, population: usize, radius: f64) {
        let (center, all, found) = (self.place(me), &mut self.populations[population], &mut self.found);
        let search = Some((population, self.turn.reference.bits(), center, all.moves));
        if found.search == search && radius <= found.radius {
            return;
        }
        let (bound, own, geometry, mut count) =
            (squared(radius), if population == me.population { me.slot } else { usize::MAX }, all.geometry, 0);
        if found.near.len() <= all.count {
            found.near.resize(all.count + 1, 0);
            found.squares.resize(all.count + 1, 0.0);
        }
        // Each is written down and only some are counted, since a branch here could not be foreseen.
        all.for_each_candidate(center, radius, |all, slot| {
            let square = geometry.squared_distance(center, all.places[slot]);
            (found.near[count], found.squares[count]) = (slot as u32, square);
            count += usize::from((square <= bound) & (slot != own));
        });
        (found.search, found.radius, found.near_count) = (search, radius, count);
    }

    /// The squared distances, indexes and slots of the `count` nearest, with how far a change could alter that.
    pub fn nearest(
        &mut self,
        me: Agent,
        Search { population, state, extent: count, .. }: Search,
    ) -> (Vec<(f64, u32, u32)>, f64) {
        let (all, bins) = self.populations[population].binned();
        let (count, whole, mut radius) = (count as usize, all.geometry.size[0] + all.geometry.size[1], bins.width());
        if count == 0 || all.count_in(state) == 0 {
            return (Vec::new(), if count == 0 { 0.0 } else { f64::INFINITY });
        }
        // A State may be so rare that asking all its agents beats a search through everybody around.
        if (all.count_in(state) as u64).pow(2) <= (count as u64).saturating_mul(all.count as u64) {
            let (center, all) = (self.place(me), &self.populations[population]);
            let others = all.slots(state).filter(|&slot| Agent { population, slot } != me);
            let entry =
                |slot: usize| (all.geometry.squared_distance(center, all.places[slot]), all.indexes[slot], slot as u32);
            return closest(others.map(entry).collect(), count);
        }
        loop {
            self.search_near(me, population, radius);
            let (all, found) = (&self.populations[population], &self.found);
            let near = found.near[..found.near_count].iter().zip(&found.squares);
            let wanted = near.filter(|(slot, _)| state.is_none_or(|state| all.states[**slot as usize] == state));
            let wanted = Vec::from_iter(wanted.map(|(&slot, &square)| (square, all.indexes[slot as usize], slot)));
            if wanted.len() >= count || radius >= whole {
                return closest(wanted, count);
            }
            radius = 2.0 * found.radius;
        }
    }

    /// The slots of those that a search means, and how far it has looked.
    #[inline(never)]
    fn gather(&mut self, me: Agent, search: Search) -> (&Population, &[u32], f64) {
        let Search { among, population, state, extent } = search;
        self.found.chosen.clear();
        let reach = match among {
            Among::Near if extent >= 0.0 => {
                self.search_near(me, population, extent);
                if state.is_none() && extent == self.found.radius {
                    return (&self.populations[population], &self.found.near[..self.found.near_count], extent);
                }
                let (all, found, bound) = (&self.populations[population], &mut self.found, squared(extent));
                let near = found.near[..found.near_count].iter().zip(&found.squares);
                let wanted = near.filter(|&(&slot, &square)| {
                    square <= bound && state.is_none_or(|it| all.states[slot as usize] == it)
                });
                found.chosen.extend(wanted.map(|(slot, _)| slot));
                extent
            }
            Among::Near => 0.0,
            Among::NearestFew => {
                let (nearest, reach) = self.nearest(me, search);
                self.found.chosen.extend(nearest.into_iter().map(|(.., slot)| slot));
                reach
            }
            Among::Neighbours => {
                let (place, (all, bins), chosen) =
                    (self.place(me), self.populations[population].binned(), &mut self.found.chosen);
                let own = all.geometry.cell(place);
                let is_wanted =
                    |slot: usize| Agent { population, slot } != me && state.is_none_or(|it| all.states[slot] == it);
                all.geometry.for_each_run(place, |cells| {
                    for cell in cells.filter(|&cell| cell != own) {
                        bins.for_each_in(cell, |slot| chosen.extend(is_wanted(slot).then_some(slot as u32)));
                    }
                });
                1.5 * all.geometry.radius as f64
            }
            Among::Linked => {
                let all = &self.populations[population];
                let Some(state) = state else { return (all, all.links.from(me.slot), 0.0) };
                self.found
                    .chosen
                    .extend(all.links.from(me.slot).iter().filter(|&&slot| all.states[slot as usize] == state));
                0.0
            }
        };
        (&self.populations[population], &self.found.chosen, reach)
    }

    /// The references of those that a search means, in the order of their indexes, and how far it has looked.
    pub fn list(&mut self, me: Agent, search: Search) -> (Vec<Value>, f64) {
        let (all, slots, reach) = self.gather(me, search);
        let mut list = Vec::from_iter(slots.iter().map(|&slot| all.reference(slot as usize)));
        list.sort_unstable_by_key(|reference| reference.bits());
        (list, reach)
    }

    /// How many a search means, and how far it has looked. The commonest counts need no list.
    #[inline(always)]
    pub fn count(&mut self, me: Agent, search: Search) -> (usize, f64) {
        match (search.among, search.state) {
            (Among::Neighbours, state)
                if self.promises.is_none() || self.place(me) == self.populations[me.population].places[me.slot] =>
            {
                let (place, all) = (self.place(me), &mut self.populations[search.population]);
                let geometry = all.geometry;
                (geometry.sum_around(place, all.crowding(state)) as usize, 1.5 * geometry.radius as f64)
            }
            (Among::Linked, Some(state)) => {
                let all = &self.populations[search.population];
                (all.links.from(me.slot).iter().filter(|&&slot| all.states[slot as usize] == state).count(), 0.0)
            }
            _ => {
                let (_, slots, reach) = self.gather(me, search);
                (slots.len(), reach)
            }
        }
    }

    /// With how far it has looked. The error is a value that is no number.
    #[inline]
    pub fn summarise(
        &mut self,
        me: Agent,
        search: Search,
        gist: Gist,
        property: Property,
    ) -> Result<(f64, f64), Value> {
        let origin = if matches!(property, Property::Offset(_)) { self.place(me) } else { [0.0; 2] };
        let (all, slots, reach) = self.gather(me, search);
        let slots = slots.iter().map(|&slot| slot as usize);
        let (count, values) = (slots.len(), slots.clone().map(|slot| all.value(slot, property, origin)));
        let raw_sum = match property {
            Property::Attribute(column) => {
                slots.clone().fold(0.0, |sum, slot| sum + all.columns[usize::from(column)][slot].raw())
            }
            Property::Offset(axis) => {
                let axis = usize::from(axis);
                slots
                    .clone()
                    .fold(0.0, |sum, slot| sum + all.geometry.offset(axis, origin[axis], all.places[slot][axis]))
            }
            _ => f64::NAN,
        };
        if let Some(value) = raw_sum.is_nan().then(|| values.clone().find(|value| value.is_opaque())).flatten() {
            return Err(value);
        }
        let numbers = values.map(Value::number);
        let sum = || if raw_sum.is_nan() { numbers.clone().fold(0.0, |sum, it| sum + it) } else { raw_sum };
        let number = match gist {
            Gist::Min => numbers.reduce(crate::script::library::lesser).unwrap_or(f64::NAN),
            Gist::Max => numbers.reduce(crate::script::library::greater).unwrap_or(f64::NAN),
            Gist::Heading if count == 0 => f64::NAN,
            Gist::Heading => {
                let [x, y] = numbers.map(direction).fold([0.0; 2], |sum, way| [sum[0] + way[0], sum[1] + way[1]]);
                wrapped(libm::atan2(y, x).to_degrees(), 360.0)
            }
            Gist::Mean => sum() / count.max(1) as f64,
            _ => sum(),
        };
        Ok((number, reach))
    }
}
