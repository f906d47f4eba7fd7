//! What follows the dot after a reference: its names, and reading and writing it.

use super::Agents;
use super::census::Question;
use super::geometry::wrapped;
use super::plan::{PopulationPlan, Reader};
use super::population::{Agent, NO_STATE, State};
use super::world::World;
use crate::base::value::{Datum, Pool, Value};
use crate::engine::Sim;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Property {
    State,
    Coordinate(u16),
    Heading,
    Index,
    /// From `self`.
    Offset(u16),
    Cell,
    Attribute(u16),
}

pub(super) const BUILT_IN: [(&str, Property); 8] = [
    ("state", Property::State),
    ("x", Property::Coordinate(0)),
    ("y", Property::Coordinate(1)),
    ("heading", Property::Heading),
    ("index", Property::Index),
    ("dx", Property::Offset(0)),
    ("dy", Property::Offset(1)),
    ("cell", Property::Cell),
];

impl Property {
    pub const STATE: u64 = 1;
    pub const PLACE: u64 = 2;

    /// Stands for it in a set. All that follows from the place shares one, and so do the attributes past the sixtieth.
    #[inline]
    pub fn bit(self) -> u64 {
        match self {
            Self::State | Self::Index => Self::STATE,
            Self::Coordinate(_) | Self::Offset(_) | Self::Cell => Self::PLACE,
            Self::Heading => 4,
            Self::Attribute(column) => 8 << column.min(60),
        }
    }

    /// The built-in ones come first.
    pub fn number(self) -> usize {
        match self {
            Self::Attribute(column) => BUILT_IN.len() + usize::from(column),
            _ => BUILT_IN.iter().position(|it| it.1 == self).unwrap_or(0),
        }
    }

    pub fn numbered(number: usize) -> Self {
        BUILT_IN.get(number).map_or_else(|| Self::Attribute((number - BUILT_IN.len()) as u16), |it| it.1)
    }
}

/// The names of one population's properties and States, by their places in the pool.
#[derive(Clone, Default)]
pub(super) struct Vocabulary {
    meanings: Vec<(Option<Property>, Option<State>)>,
    states: Vec<Value>,
    pub attributes: Vec<Value>,
}

impl Vocabulary {
    pub fn new(plan: &PopulationPlan, pool: &Pool) -> Self {
        let mut words = Self::default();
        for name in BUILT_IN.iter().map(|it| it.0).chain(plan.attributes.iter().map(|it| &**it)) {
            words.meaning(pool.value(&name.into())).0 = plan.property(name).ok();
        }
        for (state, number) in plan.states.iter().zip(0..) {
            words.states.push(pool.value(&Datum::Text(state.name.clone())));
            words.meaning(words.states[usize::from(number)]).1 = Some(number);
        }
        words.attributes = plan.attributes.iter().map(|name| pool.value(&Datum::Text(name.clone()))).collect();
        words
    }

    fn meaning(&mut self, name: Value) -> &mut (Option<Property>, Option<State>) {
        let place = name.pool_index().unwrap_or(0) as usize;
        self.meanings.resize(self.meanings.len().max(place + 1), (None, None));
        &mut self.meanings[place]
    }

    #[inline]
    pub fn property(&self, name: Value) -> Option<Property> {
        self.meanings.get(name.pool_index()? as usize)?.0
    }

    #[inline]
    pub fn state(&self, name: Value) -> Option<State> {
        self.meanings.get(name.pool_index()? as usize)?.1
    }

    #[inline]
    pub fn state_name(&self, state: State) -> Value {
        self.states.get(usize::from(state)).copied().unwrap_or(Value::UNDEFINED)
    }
}

/// Such as `the text "town"`, for a complaint.
#[cold]
pub(super) fn described(pool: &Pool, value: Value) -> String {
    match pool.datum(value) {
        Datum::Text(text) if value.as_agent().is_none() => {
            format!("the text {:?}", text.chars().take(40).collect::<String>())
        }
        Datum::List(_) => "a list".to_owned(),
        other => other.rounded(),
    }
}

impl World {
    /// As the code that is running sees it.
    #[inline]
    pub fn shown(&self, agent: Agent, property: Property) -> Value {
        let population = &self.populations[agent.population];
        let own = self.promised(agent);
        match property {
            _ if let Some(value) = own.and_then(|own| own.value(property)) => value,
            Property::State
                if let Some(&next) = population.next_states.get(agent.slot).filter(|&&it| it != NO_STATE) =>
            {
                population.words.state_name(next)
            }
            Property::Cell => population.cell_at(self.place(agent)),
            Property::Offset(_) if own.is_some() => Value::ZERO,
            Property::Offset(_) => population.value(agent.slot, property, self.origin()),
            _ => population.value(agent.slot, property, [0.0; 2]),
        }
    }

    /// Without what it has only promised in a synchronous round.
    pub fn shown_to_all(&mut self, agent: Agent, property: Property) -> Value {
        let promises = self.promises.take();
        let value = self.shown(agent, property);
        self.promises = promises;
        value
    }
}

impl Agents {
    /// A complaint follows the name of the function, or of the property.
    #[inline]
    pub(super) fn living(&self, world: &World, pool: &Pool, reference: Value) -> Result<Agent, String> {
        world.find(reference).ok_or_else(|| match reference.as_agent() {
            Some(_) if world.pending.births.iter().any(|birth| birth[0].same(reference)) => {
                format!(
                    "needs a living agent, and {} is born only when this code ends; set it up in init, from parent",
                    pool.datum(reference)
                )
            }
            Some(_) => format!("needs a living agent, and {} is none; ask ALIVE first", pool.datum(reference)),
            None => format!("needs an agent, not {}", described(pool, reference)),
        })
    }

    #[inline]
    pub(super) fn property_named(
        &self,
        world: &World,
        pool: &Pool,
        population: usize,
        name: Value,
    ) -> Result<Property, String> {
        let known = world.populations[population].words.property(name);
        known.map_or_else(|| self.plan.populations[population].property(&pool.datum(name).to_string()), Ok)
    }

    #[inline]
    pub(super) fn state_named(
        &self,
        world: &World,
        pool: &Pool,
        population: usize,
        name: Value,
    ) -> Result<State, String> {
        let known = world.populations[population].words.state(name);
        known.map_or_else(|| self.plan.populations[population].state(&pool.datum(name).to_string()), Ok)
    }

    /// The commonest case of [`Agents::property`]: an agent that acts uses its own attribute or reads its own State, and
    /// nothing depends on that.
    #[inline(always)]
    pub fn own_property(&self, block: usize, reference: Value, name: Value, written: Option<Value>) -> Option<Value> {
        let World { turn, promises: None, populations, .. } = &mut *self.world() else { return None };
        let is_own = reference.bits() == turn.reference.bits() && self.plan.readers[block] == Reader::Acts;
        let Agent { population, slot } = turn.agent.filter(|_| is_own)?;
        let all = &mut populations[population];
        match (all.words.property(name)?, written) {
            (Property::Attribute(column), None) => Some(all.columns[usize::from(column)][slot]),
            (property @ Property::Attribute(column), Some(value))
                if !value.is_list() && (all.tallied | all.watched) & property.bit() == 0 =>
            {
                (all.columns[usize::from(column)][slot], all.has_changed) = (value, true);
                Some(value)
            }
            (Property::State, None) if *all.next_states.get(slot)? == NO_STATE => {
                Some(all.words.state_name(all.states[slot]))
            }
            _ => None,
        }
    }

    /// Reads or writes a property for the code of a block.
    #[inline(never)]
    pub fn property(
        &self,
        sim: &Sim,
        block: usize,
        reference: Value,
        name: Value,
        written: Option<Value>,
    ) -> Result<Value, String> {
        let (world, pool) = (&mut *self.world(), &sim.pool);
        let mut access = || {
            let agent = self.living(world, pool, reference)?;
            let property = self.property_named(world, pool, agent.population, name)?;
            match written {
                Some(value) => self.assign(world, pool, block, (agent, property), value).map(|()| value),
                None => self.read(world, sim, block, agent, property),
            }
        };
        access().map_err(|complaint| {
            format!("{} {} {complaint}", if written.is_some() { "assigning" } else { "reading" }, pool.datum(name))
        })
    }

    #[inline]
    pub(super) fn read(
        &self,
        world: &mut World,
        sim: &Sim,
        block: usize,
        agent: Agent,
        property: Property,
    ) -> Result<Value, String> {
        let reader = self.plan.readers[block];
        if matches!(property, Property::Offset(_)) {
            self.plan.check_offset(
                world.turn.agent.filter(|_| reader != Reader::Outside).map(|it| it.population),
                agent.population,
            )?;
        }
        let value =
            if reader == Reader::Outside { world.shown_to_all(agent, property) } else { world.shown(agent, property) };
        match reader {
            Reader::Acts | Reader::Looks => {}
            Reader::KeepsUp(transition) => world.depend_on(transition, world.reference(agent), property),
            Reader::Outside => {
                self.report(sim, block, agent.population, (Question::Property(property), world.reference(agent)), value)
            }
        }
        Ok(value)
    }

    #[inline]
    fn assign(
        &self,
        world: &mut World,
        pool: &Pool,
        block: usize,
        (agent, property): (Agent, Property),
        value: Value,
    ) -> Result<(), String> {
        if self.plan.readers[block] != Reader::Acts {
            return Err("is not allowed here; only init, step and action change an agent".to_owned());
        }
        let finite = |number: f64| match number.is_nan() {
            true => Err(format!("needs a finite number, not {}", described(pool, value))),
            false => Ok(Value::plain(number)),
        };
        let population = &world.populations[agent.population];
        let settled = match property {
            Property::Attribute(_) if value.is_list() => {
                return Err("needs a number, a truth value, a text or an agent, not a list".into());
            }
            Property::Attribute(_) => value,
            _ if !self.plan.populations[agent.population].can_assign(property) => {
                return Err("is not allowed, as that is read-only".into());
            }
            Property::State => population.words.state_name(self.state_named(world, pool, agent.population, value)?),
            Property::Coordinate(axis) => finite(population.geometry.settled(axis.into(), value.number()))?,
            _ => finite(wrapped(value.number(), 360.0))?,
        };
        world.assign(agent, property, settled);
        Ok(())
    }
}
