//! All that agents are in a run, and the changes that show at once.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::changes::Pending;
use super::geometry::Place;
use super::neighbours::Found;
use super::plan::AgentPlan;
use super::population::{Agent, NO_STATE, Population, State};
use super::post::Letter;
use super::properties::Property;
use super::triggers::Trigger;
use super::vacancies::Vacancies;
use crate::base::value::{Pool, Survivors, Value};
use crate::engine::{Entity, Likeness};
use crate::math::random::SmallStream;

#[derive(Clone, Default)]
pub(super) struct World {
    pub populations: Vec<Population>,
    /// By the number of a Space.
    vacancies: Vec<Vacancies>,
    /// Agents and cells.
    pub count: usize,
    pub turn: Turn,
    /// The entity that has caused the event.
    pub visitor: Option<Likeness>,
    /// Only during the turns of a synchronous round.
    pub promises: Option<Promises>,
    pub pending: Pending,
    /// Start-up is over, so entering a State arms its Transitions.
    pub is_armed: bool,
    pub triggers: Vec<Trigger>,
    /// The triggers that have something to work out, or whose alarm may have to move.
    pub touched: Vec<usize>,
    pub will_refresh: bool,
    /// The bits of a reference, with the trigger and the slot of an agent that has read it.
    pub subscriptions: BTreeSet<(u64, u32, u32)>,
    pub letters: VecDeque<Letter>,
    pub letters_read: u32,
    /// By the block of a State: the entities that wait there, by their numbers.
    pub lines: BTreeMap<usize, BTreeMap<u64, Entity>>,
    pub found: Found,
}

/// Whose code is running.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub agent: Option<Agent>,
    pub reference: Value,
    pub parent: Value,
    pub payload: Value,
}

impl Default for Turn {
    fn default() -> Self {
        Self { agent: None, reference: Value::UNDEFINED, parent: Value::UNDEFINED, payload: Value::UNDEFINED }
    }
}

/// What the agents of a synchronous round have changed, and nobody else sees yet.
#[derive(Clone, Default)]
pub(super) struct Promises {
    /// Those of the turn under way on `self`.
    own: Vec<(Property, Value)>,
    all: Vec<Promise>,
}

#[derive(Clone, Copy)]
enum Promise {
    Assign(Agent, Property, Value),
    Link(Agent, usize, bool),
}

impl Promises {
    #[inline]
    pub fn value(&self, property: Property) -> Option<Value> {
        self.own.iter().find(|own| own.0 == property).map(|own| own.1)
    }

    #[inline]
    pub fn end_turn(&mut self, agent: Agent) {
        self.all.extend(self.own.drain(..).map(|(property, value)| Promise::Assign(agent, property, value)));
    }
}

impl World {
    pub fn new(plan: &AgentPlan, pool: &Pool) -> Self {
        Self {
            populations: plan
                .populations
                .iter()
                .enumerate()
                .map(|(number, it)| Population::new(number, it, pool))
                .collect(),
            vacancies: vec![Vacancies::default(); plan.populations.len()],
            triggers: plan.transitions.iter().map(|transition| Trigger::new(transition, plan)).collect(),
            ..Self::default()
        }
    }

    pub fn reset(&mut self) {
        self.populations.iter_mut().for_each(Population::reset);
        self.triggers.iter_mut().for_each(Trigger::reset);
        let Self { populations, vacancies, triggers, .. } = std::mem::take(self);
        *self = Self { populations, vacancies, triggers, ..Self::default() };
    }

    pub fn keep_values(&self, survivors: &mut Survivors) {
        self.populations.iter().for_each(|population| population.keep_values(survivors));
        self.letters.iter().for_each(|letter| letter.keep_values(survivors));
        for promise in self.promises.iter().flat_map(|promises| &promises.all) {
            if let Promise::Assign(.., value) = promise {
                survivors.keep(*value);
            }
        }
    }

    #[inline]
    pub fn reference(&self, agent: Agent) -> Value {
        self.populations[agent.population].reference(agent.slot)
    }

    /// `None` for all but a reference to a living agent.
    #[inline]
    pub fn find(&self, reference: Value) -> Option<Agent> {
        if reference.bits() == self.turn.reference.bits() {
            return self.turn.agent;
        }
        let (population, index) = reference.as_agent().filter(|it| it.1 != super::population::NOBODY)?;
        Some(Agent { population, slot: self.populations[population].slot_of(index)? })
    }

    #[inline]
    pub fn state(&self, agent: Agent) -> State {
        self.populations[agent.population].states[agent.slot]
    }

    #[inline]
    pub fn begin_turn(&mut self, agent: Agent) {
        self.turn = Turn { agent: Some(agent), reference: self.reference(agent), ..Turn::default() };
    }

    #[inline]
    pub fn own_stream(&mut self) -> Option<&mut SmallStream> {
        self.turn.agent.map(|agent| &mut self.populations[agent.population].streams[agent.slot])
    }

    /// What an agent has assigned to itself, if it is its turn in a synchronous round.
    #[inline]
    pub fn promised(&self, agent: Agent) -> Option<&Promises> {
        self.promises.as_ref().filter(|_| self.turn.agent == Some(agent))
    }

    /// As the code that is running sees it.
    #[inline]
    pub fn place(&self, agent: Agent) -> Place {
        let place = self.populations[agent.population].places[agent.slot];
        let seen = |own: &Promises| {
            [0, 1].map(|axis| own.value(Property::Coordinate(axis)).map_or(place[usize::from(axis)], Value::raw))
        };
        self.promised(agent).map_or(place, seen)
    }

    /// The place of `self`, which is in a Space.
    #[inline]
    pub fn origin(&self) -> Place {
        self.turn.agent.map_or([0.0; 2], |agent| self.place(agent))
    }

    /// The value fits the property.
    #[inline]
    pub fn assign(&mut self, agent: Agent, property: Property, value: Value) {
        match (&mut self.promises, property) {
            (Some(promises), _) if self.turn.agent != Some(agent) => {
                promises.all.push(Promise::Assign(agent, property, value))
            }
            (Some(promises), _) => match promises.own.iter_mut().find(|own| own.0 == property) {
                Some(own) => own.1 = value,
                None => promises.own.push((property, value)),
            },
            (None, Property::Attribute(column)) => {
                let column = usize::from(column);
                if self.populations[agent.population].columns[column][agent.slot].bits() != value.bits() {
                    self.change(agent, property.bit(), |population| population.columns[column][agent.slot] = value);
                }
            }
            (None, Property::Coordinate(axis)) => {
                let mut place = self.place(agent);
                place[usize::from(axis)] = value.raw();
                self.move_to(agent, place);
            }
            (None, Property::State) => {
                self.send_to(agent, self.populations[agent.population].words.state(value).unwrap_or(0))
            }
            (None, _) => self.change(agent, property.bit(), |population| population.headings[agent.slot] = value.raw()),
        }
    }

    /// Has an agent change its State when the code ends.
    #[inline]
    pub fn send_to(&mut self, agent: Agent, state: State) {
        if std::mem::replace(&mut self.populations[agent.population].next_states[agent.slot], state) == NO_STATE {
            self.pending.moves.push(agent);
        }
    }

    /// The place lies in the Space.
    #[inline]
    pub fn move_to(&mut self, agent: Agent, place: Place) {
        if self.promises.is_some() {
            return (0..2).for_each(|axis| {
                self.assign(agent, Property::Coordinate(axis), Value::plain(place[usize::from(axis)]))
            });
        }
        let before = self.populations[agent.population].places[agent.slot];
        if before != place {
            self.occupy(agent.population, before, Vacancies::leave);
            self.occupy(agent.population, place, Vacancies::enter);
            self.change(agent, Property::PLACE, |population| population.set_place(agent.slot, place));
        }
    }

    #[inline]
    fn occupy(&mut self, population: usize, place: Place, change: impl FnOnce(&mut Vacancies, usize)) {
        let population = &self.populations[population];
        if let Some(space) = population.space.filter(|_| population.geometry.is_grid && !population.is_cells) {
            change(&mut self.vacancies[space], population.geometry.cell(place));
        }
    }

    pub fn open_space(&mut self, space: usize) {
        self.vacancies[space].reset(self.populations[space].geometry.cell_count());
    }

    /// A random point, or an empty cell. `None` on a full grid, and without a Space.
    #[inline]
    pub fn random_place(&self, population: usize, stream: &mut SmallStream) -> Option<Place> {
        let Population { space, geometry, .. } = &self.populations[population];
        match geometry.is_grid {
            true => self.vacancies[(*space)?].pick(stream).map(|cell| geometry.place_of(cell)),
            false => space.map(|_| geometry.size.map(|side| side * stream.uniform())),
        }
    }

    /// Without a place it is put as by `JUMP`, and on a full grid anywhere.
    #[inline]
    pub fn add(&mut self, population: usize, index: u32, state: State, place: Option<Place>) -> Agent {
        let Population { placement: mut stream, geometry, .. } = self.populations[population];
        let place = place.or_else(|| self.random_place(population, &mut stream));
        let place = place.unwrap_or_else(|| geometry.size.map(|side| (side * stream.uniform()).floor()));
        self.populations[population].placement = stream;
        self.occupy(population, place, Vacancies::enter);
        self.count += 1;
        let agent = Agent { population, slot: self.populations[population].add(index, state, place) };
        self.announce(agent, u64::MAX, 1.0);
        agent
    }

    pub fn remove(&mut self, agent: Agent) {
        self.announce(agent, u64::MAX, -1.0);
        if let Some(&place) = self.populations[agent.population].places.get(agent.slot) {
            self.occupy(agent.population, place, Vacancies::leave);
        }
        self.populations[agent.population].remove(agent.slot);
        (self.count, self.turn) = (self.count - 1, Turn::default());
    }

    /// Makes a change to some properties of an agent, and tells those who depend on them.
    #[inline(always)]
    pub fn change(&mut self, agent: Agent, properties: u64, change: impl FnOnce(&mut Population)) {
        let population = &mut self.populations[agent.population];
        if population.tallied & properties != 0 {
            population.tally(agent.slot, properties, -1.0);
        }
        if population.watched & properties & Property::PLACE != 0 {
            self.outdate_readers(agent, properties);
        }
        change(&mut self.populations[agent.population]);
        self.announce(agent, properties, 1.0);
    }

    /// `sign` says whether the agent counts from now on, or no longer.
    #[inline(always)]
    fn announce(&mut self, agent: Agent, properties: u64, sign: f64) {
        let population = &mut self.populations[agent.population];
        population.has_changed = true;
        if population.tallied & properties != 0 {
            population.tally(agent.slot, properties, sign);
        }
        if population.watched & properties != 0 {
            self.outdate_readers(agent, properties);
        }
    }

    /// `other` is a slot of the same population.
    pub fn link(&mut self, agent: Agent, other: usize, is_wanted: bool) {
        let links = &mut self.populations[agent.population].links;
        match &mut self.promises {
            Some(promises) => return promises.all.push(Promise::Link(agent, other, is_wanted)),
            None if other == agent.slot || links.has(agent.slot, other) == is_wanted => return,
            None if is_wanted => links.add(agent.slot, other),
            None => links.remove(agent.slot, other),
        }
        self.populations[agent.population].has_changed = true;
        self.outdate_linked(agent.population, [agent.slot, other]);
    }

    /// How many links a population has, or may have when the round ends.
    pub fn link_count(&self, population: usize) -> usize {
        self.populations[population].links.count + self.promises.as_ref().map_or(0, |promises| promises.all.len())
    }

    /// Ends the turns of a synchronous round.
    pub fn keep_promises(&mut self) {
        for promise in self.promises.take().into_iter().flat_map(|promises| promises.all) {
            match promise {
                Promise::Assign(agent, property, value) => self.assign(agent, property, value),
                Promise::Link(agent, other, is_wanted) => self.link(agent, other, is_wanted),
            }
        }
    }
}
