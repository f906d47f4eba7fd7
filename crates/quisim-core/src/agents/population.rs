//! The agents of one Population, or the cells of one grid, in columns. A slot is used again; an index never is.

use super::bins::Bins;
use super::census::Tally;
use super::geometry::{Geometry, Place};
use super::links::Links;
use super::plan::PopulationPlan;
use super::properties::{Property, Vocabulary};
use crate::base::value::{Pool, Survivors, Value};
use crate::engine::Entity;
use crate::math::random::SmallStream;

/// The index in an empty slot, and in a reference to nobody.
pub(super) const NOBODY: u32 = u32::MAX;

pub(super) type State = u16;
pub(super) const NO_STATE: State = State::MAX;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Agent {
    pub population: usize,
    pub slot: usize,
}

/// The lists are by slot unless they say otherwise. Those that it has no use for stay empty.
#[derive(Clone, Default)]
pub(super) struct Population {
    pub number: usize,
    pub words: Vocabulary,
    /// The number of its Space, with that Space's coordinates.
    pub space: Option<usize>,
    pub geometry: Geometry,
    pub is_cells: bool,
    has_chart: bool,
    /// How many indexes have been given out.
    pub born: u32,
    pub count: usize,
    pub indexes: Vec<u32>,
    /// Index and slot, in the order of birth. Some of them may have gone.
    roll: Vec<[u32; 2]>,
    vacant: Vec<u32>,
    /// Without States all are in a nameless one.
    pub states: Vec<State>,
    /// Where an agent goes when the code ends.
    pub next_states: Vec<State>,
    pub entered: Vec<f64>,
    /// By State, and for each agent its place in that list.
    pub members: Vec<Vec<u32>>,
    seats: Vec<u32>,
    /// By attribute.
    pub columns: Vec<Vec<Value>>,
    pub places: Vec<Place>,
    pub headings: Vec<f64>,
    pub streams: Vec<SmallStream>,
    /// The entity that an agent can recall, with its number.
    pub tickets: Vec<Option<(Entity, u64)>>,
    pub links: Links,
    /// Those for the agents, for their first places, and for the order of the rounds.
    pub seed: SmallStream,
    pub placement: SmallStream,
    pub shuffle: SmallStream,
    /// From the first search on.
    bins: Option<Bins>,
    /// For each State and then for all: how many are in each cell, from the first time that is asked.
    crowding: Vec<Vec<u32>>,
    /// Counts up whenever somebody comes, moves or goes.
    pub moves: u64,
    pub tallies: Vec<Tally>,
    /// The properties that tallies follow, and those that triggers have read; see [`Property::bit`].
    pub tallied: u64,
    pub watched: u64,
    pub has_changed: bool,
}

/// Writes to a slot that may be the first beyond the list.
#[inline]
fn put<T>(list: &mut Vec<T>, slot: usize, value: T) {
    match list.get_mut(slot) {
        Some(item) => *item = value,
        None => list.push(value),
    }
}

impl Population {
    pub fn new(number: usize, plan: &PopulationPlan, pool: &Pool) -> Self {
        Self {
            number,
            words: Vocabulary::new(plan, pool),
            space: plan.space,
            geometry: plan.geometry,
            is_cells: plan.is_space,
            has_chart: !plan.states.is_empty(),
            members: vec![Vec::new(); plan.states.len().max(1)],
            columns: vec![Vec::new(); plan.attributes.len()],
            links: Links::new(plan.is_directed),
            crowding: vec![Vec::new(); plan.states.len().max(1) + 1],
            ..Self::default()
        }
    }

    /// The lists that stay are overwritten by each birth.
    pub fn reset(&mut self) {
        (self.born, self.count, self.bins, self.tallied, self.watched) = Default::default();
        self.members
            .iter_mut()
            .chain(&mut self.crowding)
            .chain([&mut self.indexes, &mut self.vacant])
            .for_each(Vec::clear);
        self.columns.iter_mut().for_each(Vec::clear);
        self.roll.clear();
        self.tickets.clear();
        self.tallies.clear();
        self.links.reset();
        self.moves += 1;
    }

    pub fn keep_values(&self, survivors: &mut Survivors) {
        self.columns.iter().flatten().for_each(|&value| survivors.keep(value));
    }

    #[inline]
    pub fn reference(&self, slot: usize) -> Value {
        Value::agent(self.number, self.indexes[slot])
    }

    #[inline]
    pub fn slot_of(&self, index: u32) -> Option<usize> {
        if self.indexes.get(index as usize) == Some(&index) {
            return Some(index as usize);
        }
        let [_, slot] = self.roll[self.roll.binary_search_by_key(&index, |entry| entry[0]).ok()?];
        (self.indexes[slot as usize] == index).then_some(slot as usize)
    }

    /// Index and slot of the living, in the order of birth.
    pub fn roll(&self) -> impl Iterator<Item = [u32; 2]> {
        self.roll.iter().copied().filter(|&[index, slot]| self.indexes[slot as usize] == index)
    }

    /// The slots of the agents in a State, or else of all.
    pub fn slots(&self, state: Option<State>) -> impl Iterator<Item = usize> {
        let lists = state.map_or(&self.members[..], |state| std::slice::from_ref(&self.members[usize::from(state)]));
        lists.iter().flatten().map(|&slot| slot as usize)
    }

    #[inline]
    pub fn count_in(&self, state: Option<State>) -> usize {
        state.map_or(self.count, |state| self.members[usize::from(state)].len())
    }

    /// Gives its slot.
    #[inline]
    pub fn add(&mut self, index: u32, state: State, place: Place) -> usize {
        let slot = self.vacant.pop().map_or(self.indexes.len(), |slot| slot as usize);
        put(&mut self.indexes, slot, index);
        put(&mut self.states, slot, state);
        put(&mut self.seats, slot, 0);
        put(&mut self.streams, slot, self.seed.child(index.into()));
        self.columns.iter_mut().for_each(|column| put(column, slot, Value::ZERO));
        if self.has_chart {
            put(&mut self.next_states, slot, NO_STATE);
            put(&mut self.entered, slot, 0.0);
        }
        if self.space.is_some() {
            put(&mut self.places, slot, place);
            put(&mut self.headings, slot, 0.0);
        }
        self.roll.push([index, slot as u32]);
        (self.count, self.moves) = (self.count + 1, self.moves + 1);
        self.join(slot);
        self.bins.take_if(|bins| bins.most < self.count);
        self.bins.iter_mut().for_each(|bins| bins.add(slot, place));
        slot
    }

    pub fn remove(&mut self, slot: usize) {
        self.part(slot);
        self.bins.iter_mut().for_each(|bins| bins.remove(slot, self.places[slot]));
        self.links.isolate(slot);
        self.columns.iter_mut().for_each(|column| column[slot] = Value::ZERO);
        (self.indexes[slot], self.count, self.moves) = (NOBODY, self.count - 1, self.moves + 1);
        self.vacant.push(slot as u32);
        if self.roll.len() > 2 * self.count + 16 {
            self.roll.retain(|&[index, slot]| self.indexes[slot as usize] == index);
        }
    }

    #[inline]
    fn join(&mut self, slot: usize) {
        let members = &mut self.members[usize::from(self.states[slot])];
        self.seats[slot] = members.len() as u32;
        members.push(slot as u32);
        self.crowd(slot, 1);
    }

    #[inline]
    fn part(&mut self, slot: usize) {
        let (members, seat) = (&mut self.members[usize::from(self.states[slot])], self.seats[slot]);
        members.swap_remove(seat as usize);
        members.get(seat as usize).into_iter().for_each(|&moved| self.seats[moved as usize] = seat);
        self.crowd(slot, -1);
    }

    #[inline]
    fn crowd(&mut self, slot: usize, change: i32) {
        if self.geometry.is_grid {
            let cell = self.geometry.cell(self.places[slot]);
            for list in [usize::from(self.states[slot]), self.members.len()] {
                self.crowding[list]
                    .get_mut(cell)
                    .into_iter()
                    .for_each(|count| *count = count.wrapping_add_signed(change));
            }
        }
    }

    #[inline]
    pub fn set_state(&mut self, slot: usize, state: State) {
        self.part(slot);
        self.states[slot] = state;
        self.join(slot);
    }

    #[inline]
    pub fn set_place(&mut self, slot: usize, place: Place) {
        self.crowd(slot, -1);
        let before = std::mem::replace(&mut self.places[slot], place);
        self.crowd(slot, 1);
        self.bins.iter_mut().for_each(|bins| bins.shift(slot, before, place));
        self.moves += 1;
    }

    /// How many agents each cell of its grid has.
    #[inline(always)]
    pub fn crowding(&mut self, state: Option<State>) -> &[u32] {
        let list = state.map_or(self.members.len(), usize::from);
        if self.crowding[list].is_empty() {
            self.crowding[list] = self.count_by_cell(state);
        }
        &self.crowding[list]
    }

    #[cold]
    fn count_by_cell(&self, state: Option<State>) -> Vec<u32> {
        let mut counts = vec![0; self.geometry.cell_count()];
        self.slots(state).for_each(|slot| counts[self.geometry.cell(self.places[slot])] += 1);
        counts
    }

    /// Itself, with its bins.
    #[inline]
    pub fn binned(&mut self) -> (&Self, &Bins) {
        if self.bins.is_none() {
            let mut bins = Bins::new(&self.geometry, self.count);
            self.slots(None).for_each(|slot| bins.add(slot, self.places[slot]));
            self.bins = Some(bins);
        }
        (self, self.bins.as_ref().expect("they have just been made"))
    }

    /// Visits at least the agents within a radius.
    #[inline(always)]
    pub fn for_each_candidate(&mut self, center: Place, radius: f64, mut visit: impl FnMut(&Self, usize)) {
        let (this, bins) = self.binned();
        match bins.around(&this.geometry, center, radius) {
            [[_, columns], [_, rows]] if (columns * rows) as usize > this.count => {
                this.slots(None).for_each(|slot| visit(this, slot))
            }
            area => bins.for_each_around(area, |slot| visit(this, slot)),
        }
    }

    /// `origin` is where offsets are taken from.
    #[inline]
    pub fn value(&self, slot: usize, property: Property, origin: Place) -> Value {
        match property {
            Property::Attribute(column) => self.columns[usize::from(column)][slot],
            Property::State => self.words.state_name(self.states[slot]),
            Property::Coordinate(axis) => Value::plain(self.places[slot][usize::from(axis)]),
            Property::Offset(axis) => {
                let axis = usize::from(axis);
                Value::plain(self.geometry.offset(axis, origin[axis], self.places[slot][axis]))
            }
            Property::Heading => Value::plain(self.headings[slot]),
            Property::Index => Value::plain(self.indexes[slot].into()),
            Property::Cell => self.cell_at(self.places[slot]),
        }
    }

    pub fn cell_at(&self, place: Place) -> Value {
        self.space.map_or(Value::UNDEFINED, |space| Value::agent(space, self.geometry.cell(place) as u32))
    }
}
