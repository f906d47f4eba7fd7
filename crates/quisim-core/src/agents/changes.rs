//! What takes effect when an agent's code ends: births, then changes of State, then removals.

use std::collections::VecDeque;

use super::Agents;
use super::population::{Agent, NO_STATE, NOBODY, State};
use super::properties::Property;
use super::world::World;
use crate::base::diagnostic::Diagnostic;
use crate::base::setting::Setting;
use crate::base::value::Value;
use crate::engine::{BlockId, Clause, Entity, Sim};
use crate::names::Names;

#[derive(Clone, Default)]
pub(super) struct Pending {
    /// Each has its reference, and that of its parent.
    pub births: VecDeque<[Value; 2]>,
    pub moves: Vec<Agent>,
    pub removals: Vec<Value>,
    recalls: Vec<Recall>,
    /// The States in which an entity has come to wait.
    pub offers: Vec<usize>,
}

/// The entity of an agent that has left a State.
#[derive(Clone, Copy)]
struct Recall {
    entity: Entity,
    number: u64,
    population: usize,
    state: State,
    /// It has been taken out of the State's own line.
    was_there: bool,
}

impl Pending {
    #[inline]
    fn is_empty(&self) -> bool {
        self.births.is_empty() && self.moves.is_empty() && self.removals.is_empty()
    }
}

impl Agents {
    /// Whether so many more fit into the model. Otherwise the run fails.
    pub(super) fn has_room(&self, world: &World, sim: &Sim, population: usize, more: usize) -> bool {
        let (block, limit) = (BlockId::new(self.plan.populations[population].block), sim.options.max_entities);
        let what = if self.plan.populations[population].is_space { "cells" } else { "agents" };
        if (world.count + world.pending.births.len() + sim.entities.live()).saturating_add(more) > limit {
            let error = Diagnostic::error(format!(
                "the {what} of {} are past the limit of {limit} entities, agents and cells",
                sim.id(block)
            ));
            sim.fail(
                block,
                error
                    .help(format!("use fewer, or raise the limit with {}", Setting::MaxEntities))
                    .naming(Setting::MaxEntities),
            );
        } else if more >= (NOBODY - world.populations[population].born) as usize {
            let error = Diagnostic::error(format!("{} is past the limit of {NOBODY} births in a run", sim.id(block)));
            sim.fail(block, error.help("shorten the run"));
        }
        !sim.has_failed()
    }

    /// Gives the reference of the agent to come.
    pub(super) fn conceive(&self, world: &mut World, sim: &Sim, population: usize, parent: Value) -> Value {
        if !self.plan.populations[population].is_active || !self.has_room(world, sim, population, 1) {
            return Value::agent(population, NOBODY);
        }
        let child = Value::agent(population, world.populations[population].born);
        world.populations[population].born += 1;
        world.pending.births.push_back([child, parent]);
        child
    }

    #[inline(always)]
    pub(super) fn apply_changes(&self, sim: &Sim) {
        if !self.world().pending.is_empty() {
            self.apply_all(sim);
        }
    }

    #[inline(never)]
    fn apply_all(&self, sim: &Sim) {
        let next_birth = || self.world().pending.births.pop_front().filter(|_| !sim.has_failed());
        while let Some([child, parent]) = next_birth() {
            self.bear(sim, child, parent);
        }
        let mut moves = std::mem::take(&mut self.world().pending.moves);
        for agent in moves.drain(..) {
            let next = self.world().take_next_state(agent);
            if let Some(state) = next {
                self.leave(&mut self.world(), agent);
                self.world().change(agent, Property::STATE, |population| population.set_state(agent.slot, state));
                self.enter(sim, agent);
            }
        }
        let world = &mut *self.world();
        world.pending.moves = moves;
        for reference in std::mem::take(&mut world.pending.removals) {
            if let Some(agent) = world.find(reference) {
                self.leave(world, agent);
                world.remove(agent);
            }
        }
    }

    fn bear(&self, sim: &Sim, child: Value, parent: Value) {
        let Some((population, index)) = child.as_agent() else { return };
        let (plan, mut world) = (&self.plan.populations[population], self.world());
        let shares_space =
            |parent: &Agent| plan.space.is_some() && world.populations[parent.population].space == plan.space;
        let place = world.find(parent).filter(shares_space).map(|parent| world.place(parent));
        let agent = world.add(population, index, plan.start, place);
        world.begin_turn(agent);
        world.turn.parent = parent;
        drop(world);
        if plan.has_init {
            sim.work_out(plan.block, Clause::Init);
        }
        let mut world = self.world();
        world.visitor = None;
        if let Some(state) = world.take_next_state(agent) {
            world.change(agent, Property::STATE, |population| population.set_state(agent.slot, state));
        }
        let start = plan.states.get(usize::from(world.state(agent))).and_then(|state| state.pipe_from_population);
        drop(world);
        sim.note_firing(BlockId::new(plan.block), child, [None, start]);
        self.enter(sim, agent);
    }

    /// For an agent that has come into its State. During start-up that has to wait.
    pub(super) fn enter(&self, sim: &Sim, agent: Agent) {
        let mut world = self.world();
        let Some(state) = self.plan.state_of(agent.population, world.state(agent)).filter(|_| world.is_armed) else {
            return;
        };
        world.populations[agent.population].entered[agent.slot] = sim.now();
        drop(world);
        if state.has_entities {
            self.send_out_entity(sim, agent, state);
        }
        state.exits.iter().for_each(|exit| self.arm(sim, exit.transition, agent));
    }

    fn leave(&self, world: &mut World, agent: Agent) {
        let Some(state) = self.plan.state_of(agent.population, world.state(agent)).filter(|_| world.is_armed) else {
            return;
        };
        state.exits.iter().for_each(|exit| world.disarm(exit.transition, agent.slot));
        if let Some((entity, number)) =
            world.populations[agent.population].tickets.get_mut(agent.slot).and_then(Option::take)
        {
            let was_there = world.lines.entry(state.block).or_default().remove(&number).is_some();
            world.pending.recalls.push(Recall {
                entity,
                number,
                population: agent.population,
                state: world.state(agent),
                was_there,
            });
        }
    }

    fn recall(&self, sim: &Sim, Recall { entity, number, population, state, was_there }: Recall) {
        let Some(state) = self.plan.state_of(population, state).filter(|_| sim.entities.number(entity) == number)
        else {
            return;
        };
        if was_there {
            sim.dispose(BlockId::new(state.block), entity);
            sim.wake(BlockId::new(state.block));
        } else {
            state.queues.iter().any(|&queue| sim.recall(queue, entity));
        }
    }

    /// Ends an event or a round: stores the counts that have changed and sends them, with the measures of the Transition
    /// that has `fired`. Then the triggers are brought up to date.
    pub(super) fn publish(&self, sim: &Sim, fired: Option<usize>) {
        let mut due = Vec::from_iter(
            fired
                .into_iter()
                .flat_map(|block| [(block, 0), (block, 1)])
                .filter(|it| sim.measure(it.0, it.1).is_wired()),
        );
        let mut world = self.world();
        (world.will_refresh, world.turn, world.visitor) = (true, Default::default(), None);
        let (recalls, offers) = (std::mem::take(&mut world.pending.recalls), std::mem::take(&mut world.pending.offers));
        self.store_counts(&mut world, sim, |block| due.push((block, 0)));
        drop(world);
        due.sort_unstable();
        due.into_iter().for_each(|(block, port)| sim.send(sim.measure(block, port)));
        recalls.into_iter().for_each(|recall| self.recall(sim, recall));
        offers.into_iter().for_each(|state| sim.wake(BlockId::new(state)));
        Names::expect(sim).act_on_changes(sim);
        self.refresh(sim);
    }

    /// `note` is given each block whose count has changed and is listened to.
    pub(super) fn store_counts(&self, world: &mut World, sim: &Sim, mut note: impl FnMut(usize)) {
        for (population, plan) in world.populations.iter_mut().zip(&self.plan.populations) {
            if !std::mem::take(&mut population.has_changed) {
                continue;
            }
            let states =
                plan.states.iter().zip(&population.members).map(|(state, members)| (state.block, members.len()));
            for (block, count) in states.chain((!plan.is_space).then_some((plan.block, population.count))) {
                let measure = sim.measure(block, 0);
                if !sim.value(measure).same(count.into()) {
                    sim.store(measure, count.into());
                    measure.is_wired().then(|| note(block));
                }
            }
            sim.touch(BlockId::new(plan.block));
        }
    }
}

impl World {
    /// `None` unless the agent is bound for another State.
    #[inline]
    fn take_next_state(&mut self, agent: Agent) -> Option<State> {
        let population = &mut self.populations[agent.population];
        let next = std::mem::replace(population.next_states.get_mut(agent.slot)?, NO_STATE);
        (next != NO_STATE && next != population.states[agent.slot]).then_some(next)
    }
}
