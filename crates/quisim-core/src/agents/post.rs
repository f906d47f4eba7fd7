//! What comes to agents and goes from them: messages, and the entities that stand for them in the queues.

use super::Agents;
use super::plan::{Kind, StatePlan};
use super::population::Agent;
use super::world::World;
use crate::base::value::{Survivors, Value};
use crate::dynamics::Dynamics;
use crate::engine::{BlockId, Entity, Likeness, Name, Phase, Sim};
use crate::graph::Attributes;

/// The events of letters have tokens below this, which count up and round.
const TOKENS: u32 = 1 << 31;

/// Each has an event at the instant that it is posted, so they come up in their order.
#[derive(Clone)]
pub(super) enum Letter {
    Message { to: Value, name: Value, payload: Value },
    Entity(Box<Likeness>),
}

impl Letter {
    pub fn keep_values(&self, survivors: &mut Survivors) {
        match self {
            Self::Message { name, payload, .. } => {
                [*name, *payload].into_iter().for_each(|value| survivors.keep(value))
            }
            Self::Entity(likeness) => likeness.keep_values(survivors),
        }
    }
}

impl World {
    /// Gives the token of its event.
    fn post(&mut self, letter: Letter) -> u32 {
        self.letters.push_back(letter);
        self.letters_read.wrapping_add(self.letters.len() as u32 - 1) % TOKENS
    }
}

impl Agents {
    /// Whether an event of a Transition is for a letter, and not its alarm.
    pub fn is_letter(token: u32) -> bool {
        token < TOKENS
    }

    /// `to` has living agents.
    pub(super) fn send(&self, sim: &Sim, to: Vec<Value>, name: Value, payload: Value) {
        if !matches!(sim.phase(), Phase::Starting | Phase::Running) || Dynamics::of(sim).is_some_and(|it| !it.is_real())
        {
            return;
        }
        for (to, plan) in to.into_iter().filter_map(|to| Some((to, &self.plan.populations[to.as_agent()?.0]))) {
            if !plan.is_space && sim.spend(BlockId::new(plan.block), 1) {
                let token = self.world().post(Letter::Message { to, name, payload });
                sim.schedule(BlockId::new(plan.block), 0.0, token);
            }
        }
    }

    /// An entity comes into a Population or a Transition, and so leaves the model.
    pub fn take_entity(&self, sim: &Sim, block: BlockId, entity: Entity) {
        let token = self.world().post(Letter::Entity(Box::new(sim.entities.likeness(entity))));
        sim.dispose(block, entity);
        sim.schedule(block, 0.0, token);
    }

    pub fn describe_letter(&self, sim: &Sim, token: u32) -> String {
        let world = self.world.borrow();
        match world.letters.get((token.wrapping_sub(world.letters_read) % TOKENS) as usize) {
            Some(&Letter::Message { to, name, .. }) => {
                format!("{} gets the message {}", sim.pool.datum(to), sim.pool.datum(name))
            }
            Some(Letter::Entity(entity)) => match (sim.pool.datum(entity.get(Name::NUMBER)), entity.get(self.agent)) {
                (number, agent) if agent.as_agent().is_some() => {
                    format!("#{number} is back for {}", sim.pool.datum(agent))
                }
                (number, _) => format!("#{number} has come in"),
            },
            None => String::new(),
        }
    }

    /// The event of the first letter has come, at a Population or a Transition.
    pub fn deliver(&self, sim: &Sim, block: usize) {
        let mut world = self.world();
        let Some(letter) = world.letters.pop_front() else { return };
        world.letters_read = world.letters_read.wrapping_add(1);
        let (agent, transition) = match (letter, self.plan.transition_of(block)) {
            (Letter::Message { to, name, payload }, _) => {
                drop(world);
                return self.hear(sim, to, name, payload);
            }
            (Letter::Entity(entity), Some(number)) => {
                let is_waiting = |it: &Agent| {
                    it.population == world.triggers[number].population
                        && world.triggers[number].leaves(world.state(*it))
                };
                let agent = world
                    .find(entity.get(self.agent))
                    .filter(|it| is_waiting(it) && !self.is_recalled(&world, &entity));
                agent.into_iter().for_each(|agent| world.begin_turn(agent));
                world.visitor = Some(*entity);
                (agent, number)
            }
            (Letter::Entity(entity), None) => {
                self.conceive(&mut world, sim, self.plan.population_of(block), Value::UNDEFINED);
                world.visitor = Some(*entity);
                (None, 0)
            }
        };
        drop(world);
        match agent.filter(|_| self.passes_guard(sim, transition)) {
            Some(agent) => self.fire(sim, transition, agent),
            None => {
                self.apply_changes(sim);
                self.publish(sim, None);
            }
        }
    }

    fn hear(&self, sim: &Sim, to: Value, name: Value, payload: Value) {
        let mut world = self.world();
        let Some(agent) = world.find(to) else { return };
        let Some(state) = self.plan.state_of(agent.population, world.state(agent)) else { return };
        world.begin_turn(agent);
        world.turn.payload = payload;
        drop(world);
        let name = sim.pool.datum(name);
        let hears = |&number: &usize| matches!(&self.plan.transitions[number].kind, Kind::Message(own) if *own == name);
        match state
            .exits
            .iter()
            .map(|exit| exit.transition)
            .find(|number| hears(number) && self.passes_guard(sim, *number))
        {
            Some(number) => self.fire(sim, number, agent),
            None => self.world().turn = Default::default(),
        }
    }

    fn is_recalled(&self, world: &World, entity: &Likeness) -> bool {
        let [holder, number] = self.ticket.map(|name| entity.get(name));
        let ticket =
            world.find(holder).and_then(|agent| *world.populations[agent.population].tickets.get(agent.slot)?);
        !holder.is_undefined() && ticket.is_none_or(|ticket| ticket.1 as f64 != number.raw())
    }

    /// An attribute of the entity that has caused the event, if one has, and when that was created.
    pub fn visitor(&self, name: Name) -> Option<(Value, f64)> {
        self.world().visitor.as_ref().map(|entity| (entity.get(name), entity.created))
    }

    pub(super) fn send_out_entity(&self, sim: &Sim, agent: Agent, state: &StatePlan) {
        let (block, population) =
            (&sim.graph.blocks[state.block], &sim.graph.blocks[self.plan.populations[agent.population].block]);
        let look = |name, usual: &str| {
            let written = block.setting(name).filter(|_| name == "color").or(population.setting(name));
            sim.pool.value(&written.map_or(usual.into(), |it| it.value.clone()))
        };
        let entity = sim.create(BlockId::new(state.block), look("color", "#000000"), look("symbol", ""));
        let (world, number) = (&mut *self.world(), sim.entities.number(entity));
        let (reference, all) = (world.reference(agent), &mut world.populations[agent.population]);
        for (name, column) in all.words.attributes.iter().zip(&all.columns) {
            Name::of(*name)
                .filter(|name| !name.is_read_only())
                .map(|name| sim.entities.set(entity, name, column[agent.slot]));
        }
        sim.entities.set(entity, self.agent, reference);
        if block.flag("recall") {
            sim.entities.set(entity, self.ticket[0], reference);
            sim.entities.set(entity, self.ticket[1], Value::plain(number as f64));
            all.tickets.resize(all.tickets.len().max(agent.slot + 1), None);
            all.tickets[agent.slot] = Some((entity, number));
        }
        world.lines.entry(state.block).or_default().insert(number, entity);
        sim.set_waiting(BlockId::new(state.block), true);
        if !world.pending.offers.contains(&state.block) {
            world.pending.offers.push(state.block);
        }
    }

    /// How many entities wait in a State, and the first few.
    pub fn waiting_in(&self, state: BlockId, limit: usize) -> (usize, Vec<Entity>) {
        self.world()
            .lines
            .get(&state.index())
            .map(|line| (line.len(), line.values().copied().take(limit).collect()))
            .unwrap_or_default()
    }

    /// The first entity in a State goes on.
    pub fn let_go(&self, state: BlockId) {
        self.world().lines.get_mut(&state.index()).map(|line| line.pop_first());
    }
}
