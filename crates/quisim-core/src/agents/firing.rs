//! Firings and rounds: the events in which agents run their code.

use super::Agents;
use super::plan::{Kind, Update};
use super::population::{Agent, NO_STATE};
use super::world::Promises;
use crate::base::value::Value;
use crate::dynamics::Dynamics;
use crate::engine::{BlockId, Clause, Sim};

impl Agents {
    /// The alarm of a Transition has gone off.
    pub fn fire_next(&self, sim: &Sim, block: usize) {
        let Some(number) = self.plan.transition_of(block) else { return };
        let (plan, mut world) = (&self.plan.transitions[number], self.world());
        world.triggers[number].alarm = None;
        let Some(first) = world.triggers[number].timetable.first() else { return };
        let agent = Agent { population: plan.population, slot: first.slot as usize };
        world.disarm(number, agent.slot);
        world.begin_turn(agent);
        drop(world);
        if self.holds(sim, number, agent) && self.passes_guard(sim, number) {
            return self.fire(sim, number, agent);
        } else if matches!(plan.kind, Kind::Rate(_)) {
            self.arm(sim, number, agent);
        }
        self.publish(sim, None);
    }

    /// For the agent whose turn it is.
    pub(super) fn passes_guard(&self, sim: &Sim, number: usize) -> bool {
        let plan = &self.plan.transitions[number];
        !plan.has_guard || sim.is_true(sim.work_out(plan.block, Clause::Guard))
    }

    /// It is the agent's turn.
    pub(super) fn fire(&self, sim: &Sim, number: usize, agent: Agent) {
        let (plan, world) = (&self.plan.transitions[number], self.world());
        let (reference, source) = (world.reference(agent), world.state(agent));
        let stay = sim.now() - world.populations[agent.population].entered[agent.slot];
        drop(world);
        if plan.has_action {
            sim.work_out(plan.block, Clause::Act);
        }
        Dynamics::of(sim).into_iter().for_each(|dynamics| dynamics.transfer_for(sim, plan.block));
        let mut world = self.world();
        let is_overridden = world.populations[agent.population].next_states[agent.slot] != NO_STATE;
        match plan.target {
            _ if is_overridden => {}
            Some((state, _)) => world.send_to(agent, state),
            None => world.pending.removals.push(reference),
        }
        world.visitor = None;
        drop(world);
        let exit = || self.plan.state_of(agent.population, source)?.exits.iter().find(|exit| exit.transition == number);
        let onward = plan.target.filter(|_| !is_overridden).map(|(_, pipe)| pipe);
        sim.note_firing(BlockId::new(plan.block), reference, [exit().map(|exit| exit.pipe), onward]);
        self.apply_changes(sim);
        let world = self.world();
        let stays = world.find(reference).is_some() && world.state(agent) == source;
        drop(world);
        if stays {
            self.arm(sim, number, agent);
        }
        sim.count(sim.measure(plan.block, 0));
        sim.store(sim.measure(plan.block, 1), Value::plain(stay));
        self.publish(sim, Some(plan.block));
    }

    /// Whose alarm a Transition has set, in words.
    pub fn describe_alarm(&self, sim: &Sim, block: usize) -> String {
        let told = || {
            let (number, world) = (self.plan.transition_of(block)?, self.world.try_borrow().ok()?);
            let plan = &self.plan.transitions[number];
            let agent =
                Agent { population: plan.population, slot: world.triggers[number].timetable.first()?.slot as usize };
            let title = |state| self.plan.state_of(plan.population, state).map(|it| sim.title(BlockId::new(it.block)));
            let (name, from) = (sim.pool.datum(world.reference(agent)), title(world.state(agent))?);
            Some(match plan.target {
                _ if plan.has_guard => format!("{name} is due in {from}"),
                Some((to, _)) if to == world.state(agent) => format!("{name} stays in {from}"),
                Some((to, _)) => format!("{name} goes from {from} to {}", title(to)?),
                None => format!("{name} leaves {from} and the model"),
            })
        };
        told().unwrap_or_default()
    }

    pub(super) fn take_round(&self, sim: &Sim, population: usize) {
        let (plan, mut world) = (&self.plan.populations[population], self.world());
        let mut order = Vec::with_capacity(world.populations[population].count);
        order.extend(world.populations[population].roll());
        match plan.update {
            Update::Random => {
                let stream = &mut world.populations[population].shuffle;
                (1..order.len()).rev().for_each(|last| order.swap(last, stream.below(last + 1)));
            }
            Update::Sequential => {}
            Update::Synchronous => world.promises = Some(Promises::default()),
        }
        drop(world);
        for [index, slot] in order.into_iter().take_while(|_| !sim.has_failed()) {
            let (agent, mut world) = (Agent { population, slot: slot as usize }, self.world());
            if world.populations[population].indexes[agent.slot] != index {
                continue;
            }
            world.begin_turn(agent);
            drop(world);
            sim.work_out(plan.block, Clause::Act);
            match plan.update {
                Update::Synchronous => self.world().promises.iter_mut().for_each(|promises| promises.end_turn(agent)),
                _ => self.apply_changes(sim),
            }
            sim.free_unused_values();
        }
        self.world().keep_promises();
        self.apply_changes(sim);
        self.publish(sim, None);
    }
}
