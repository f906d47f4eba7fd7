//! When each Transition fires next. It has one alarm in the engine's event list, for the first of its agents.
//!
//! A rate uses up an exponential draw. One that is the same for all agents is integrated once, and each agent waits for
//! the integral to reach its mark, so a new rate costs the same however many wait.

use super::Agents;
use super::dependencies::Reads;
use super::plan::{AgentPlan, Kind, TransitionPlan};
use super::population::{Agent, NOBODY, State};
use super::properties::described;
use super::timetable::Timetable;
use super::world::World;
use crate::base::diagnostic::Diagnostic;
use crate::base::value::Value;
use crate::engine::{BlockId, Clause, Phase, Sim};
use crate::names::Names;

/// So many evaluations count as one step towards the limit on work at one instant.
const EVALUATIONS_A_STEP: usize = 16;

#[derive(Clone, Default)]
pub(super) struct Trigger {
    pub population: usize,
    /// By State.
    is_source: Vec<bool>,
    pub timetable: Timetable,
    /// The time and turn of its alarm.
    pub alarm: Option<(f64, u64)>,
    /// The rate or the condition that all agents share.
    pub shared: f64,
    /// What the shared rate has added up to by a time.
    integral: f64,
    since: f64,
    /// By slot, for a rate of each agent's own.
    pub hazards: Vec<Hazard>,
    pub reads: Reads,
    /// The slots to work it out for, each with the turn that it has reserved, or 0.
    stale: Vec<(u32, u64)>,
    is_stale: Vec<bool>,
    pub is_all_stale: bool,
    is_touched: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Hazard {
    pub rate: f64,
    /// What is left of the draw, as of the last change of the rate.
    left: f64,
}

/// An agent's condition. They sort into the order in which they are scheduled.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Doubt {
    population: usize,
    index: u32,
    priority: usize,
    trigger: usize,
    slot: usize,
    turn: u64,
}

impl Trigger {
    pub fn new(transition: &TransitionPlan, plan: &AgentPlan) -> Self {
        let states = &plan.populations[transition.population].states;
        let is_source = states
            .iter()
            .map(|state| state.exits.iter().any(|exit| plan.transitions[exit.transition].block == transition.block));
        Self { population: transition.population, is_source: is_source.collect(), ..Self::default() }
    }

    pub fn reset(&mut self) {
        self.timetable.clear();
        let Self { population, is_source, timetable, hazards, .. } = std::mem::take(self);
        *self = Self { population, is_source, timetable, hazards, ..Self::default() };
    }

    #[inline]
    pub fn leaves(&self, state: State) -> bool {
        self.is_source[usize::from(state)]
    }

    #[inline]
    pub fn has_stale(&self) -> bool {
        self.is_all_stale || !self.stale.is_empty()
    }

    #[inline]
    pub fn outdate(&mut self, slot: usize, state: State) {
        if self.leaves(state) {
            self.note_stale(slot, 0);
        }
    }

    #[inline]
    fn note_stale(&mut self, slot: usize, turn: u64) {
        if slot >= self.is_stale.len() {
            self.is_stale.resize(2 * slot + 1, false);
        }
        if !std::mem::replace(&mut self.is_stale[slot], true) || turn > 0 {
            self.stale.push((slot as u32, turn));
        }
    }

    /// Brings the integral of the shared rate up to now.
    #[inline]
    fn integrate(&mut self, now: f64) {
        let elapsed = now - std::mem::replace(&mut self.since, now);
        let gain = if elapsed > 0.0 { self.shared * elapsed } else { 0.0 };
        self.integral = self.timetable.first().map_or(0.0, |_| self.integral + gain);
    }

    /// When an entry of the timetable comes up, if the shared rate stays as it is.
    #[inline]
    pub fn time_of_mark(&self, mark: f64) -> f64 {
        if self.shared > 0.0 { self.since + (mark - self.integral).max(0.0) / self.shared } else { f64::INFINITY }
    }

    #[inline]
    fn set_rate(&mut self, slot: usize, rate: f64, now: f64) {
        let hazard = &mut self.hazards[slot];
        if hazard.rate == rate {
            return;
        } else if let Some(entry) = self.timetable.get(slot).filter(|_| hazard.rate < f64::INFINITY) {
            hazard.left = (entry.due - now) * hazard.rate;
        }
        hazard.rate = rate;
        match now + hazard.left / rate {
            due if due < f64::INFINITY => self.timetable.set(slot, due, 0),
            _ => self.timetable.remove(slot),
        }
    }
}

impl World {
    #[inline]
    pub fn touch(&mut self, trigger: usize) {
        if !std::mem::replace(&mut self.triggers[trigger].is_touched, true) {
            self.touched.push(trigger);
        }
    }

    #[inline]
    pub fn disarm(&mut self, trigger: usize, slot: usize) {
        self.triggers[trigger].timetable.remove(slot);
        self.touch(trigger);
    }

    /// The slots that a trigger has to be worked out for are added to the empty `list`.
    fn take_stale(&mut self, number: usize, list: &mut Vec<(u32, u64)>) {
        let trigger = &mut self.triggers[number];
        let all = &self.populations[trigger.population];
        if std::mem::take(&mut trigger.is_all_stale) {
            trigger.reads = Reads::default();
            for state in 0..trigger.is_source.len() as State {
                all.slots(Some(state))
                    .take(if trigger.leaves(state) { usize::MAX } else { 0 })
                    .for_each(|slot| trigger.note_stale(slot, 0));
            }
        }
        list.append(&mut trigger.stale);
        list.iter().for_each(|&(slot, _)| trigger.is_stale[slot as usize] = false);
        list.retain(|&(slot, _)| all.indexes[slot as usize] != NOBODY && trigger.leaves(all.states[slot as usize]));
    }
}

impl Agents {
    pub(super) fn arm(&self, sim: &Sim, number: usize, agent: Agent) {
        let (kind, slot) = (&self.plan.transitions[number].kind, agent.slot);
        let timeout = matches!(kind, Kind::Timeout).then(|| self.time_or_rate(sim, number, agent));
        let world = &mut *self.world();
        let (trigger, stream) = (&mut world.triggers[number], &mut world.populations[agent.population].streams[slot]);
        match (kind, timeout.map(|timeout| sim.now() + timeout)) {
            (_, Some(due)) if due < f64::INFINITY => trigger.timetable.set(slot, due, sim.reserve_turn()),
            (Kind::Rate(None), _) => {
                trigger.integrate(sim.now());
                trigger.timetable.set(slot, trigger.integral + stream.exponential(), 0);
            }
            (Kind::Rate(Some(_)), _) => {
                trigger.hazards.resize(trigger.hazards.len().max(slot + 1), Hazard::default());
                trigger.hazards[slot] = Hazard { rate: 0.0, left: stream.exponential() };
                trigger.note_stale(slot, 0);
            }
            (Kind::Condition(own), _) if own.is_some() || trigger.shared > 0.0 => {
                trigger.note_stale(slot, sim.reserve_turn())
            }
            _ => return,
        }
        world.touch(number);
    }

    /// From 0 up. The run fails if it is no number.
    #[inline]
    fn time_or_rate(&self, sim: &Sim, number: usize, agent: Agent) -> f64 {
        self.world().begin_turn(agent);
        let value = sim.work_out(self.plan.transitions[number].block, Clause::Trigger);
        if value.number().is_nan() {
            self.refuse(sim, number, agent, &described(&sim.pool, value));
        }
        if value.number() > 0.0 { value.number() } else { 0.0 }
    }

    #[cold]
    fn refuse(&self, sim: &Sim, number: usize, agent: Agent, found: &str) {
        let TransitionPlan { block, kind, .. } = &self.plan.transitions[number];
        let (transition, attribute) =
            (&sim.graph.blocks[*block], if matches!(kind, Kind::Timeout) { "timeout" } else { "rate" });
        let agent = sim.pool.datum(self.world().reference(agent));
        let error =
            Diagnostic::error(format!("the {attribute} of {} is {found} for {agent}, not a number", transition.id));
        let span =
            transition.wire_into(attribute).map_or(transition.span.clone(), |wire| sim.graph.links[wire].span.clone());
        sim.fail(
            BlockId::new(*block),
            error
                .at(span)
                .help("look for a division of 0 by 0, which ZIDZ avoids, or for a value that is not there yet"),
        );
    }

    /// A Transition has been sent the rate or the condition that holds for all its agents.
    pub fn share(&self, sim: &Sim, block: usize, value: Value) {
        let Some(number) = self.plan.transition_of(block) else { return };
        let mut world = self.world();
        let trigger = &mut world.triggers[number];
        match self.plan.transitions[number].kind {
            Kind::Rate(None) => {
                trigger.integrate(sim.now());
                trigger.shared = if value.number() < 0.0 { 0.0 } else { value.number() };
            }
            Kind::Condition(None) if sim.is_true(value) => {
                trigger.is_all_stale |= std::mem::replace(&mut trigger.shared, 1.0) == 0.0
            }
            Kind::Condition(None) => {
                trigger.shared = 0.0;
                trigger.timetable.clear();
            }
            _ => return,
        }
        Self::refresh_later(&mut world, sim, block, number);
    }

    /// Something has changed that a Transition's trigger has read by name.
    pub fn outdate_all(&self, sim: &Sim, block: usize) {
        if let Some(number) = self.plan.transition_of(block) {
            self.world().triggers[number].is_all_stale = true;
            Self::refresh_later(&mut self.world(), sim, block, number);
        }
    }

    fn refresh_later(world: &mut World, sim: &Sim, block: usize, number: usize) {
        world.touch(number);
        if world.is_armed && !std::mem::replace(&mut world.will_refresh, true) {
            sim.resume_at_rest(BlockId::new(block));
        }
    }

    /// Works out the triggers that are stale, and sets the alarms.
    pub fn refresh(&self, sim: &Sim) {
        let (mut touched, mut stale) = std::mem::take(&mut self.world().found.spare);
        let mut doubts = Vec::new();
        while sim.phase() <= Phase::Running && !sim.has_failed() && !self.world().touched.is_empty() {
            touched.append(&mut self.world().touched);
            for &number in &touched {
                self.world().triggers[number].is_touched = false;
                if self.world().triggers[number].has_stale() {
                    self.world().take_stale(number, &mut stale);
                    self.work_through(sim, number, &stale, &mut doubts);
                    stale.clear();
                }
            }
            doubts.sort_unstable();
            doubts.drain(..).for_each(|doubt| self.resolve(sim, doubt));
            touched.drain(..).for_each(|number| self.set_alarm(sim, number));
        }
        let mut world = self.world();
        (world.found.spare, world.will_refresh, world.turn) = ((touched, stale), false, Default::default());
    }

    fn work_through(&self, sim: &Sim, number: usize, stale: &[(u32, u64)], doubts: &mut Vec<Doubt>) {
        let &TransitionPlan { block, population, ref kind, .. } = &self.plan.transitions[number];
        sim.spend(BlockId::new(block), (stale.len() / EVALUATIONS_A_STEP) as i32);
        for (slot, turn) in stale.iter().map(|&(slot, turn)| (slot as usize, turn)) {
            let agent = Agent { population, slot };
            if let Kind::Rate(Some(formula)) = kind {
                let rate = self.time_or_rate(sim, number, agent);
                Names::expect(sim).note_refusal(BlockId::new(*formula));
                self.world().triggers[number].set_rate(slot, rate, sim.now());
            } else {
                let world = self.world();
                let exits = &self.plan.populations[population].states[usize::from(world.state(agent))].exits;
                let priority = exits.iter().position(|exit| exit.transition == number).unwrap_or(0);
                doubts.push(Doubt {
                    population,
                    index: world.populations[population].indexes[slot],
                    priority,
                    trigger: number,
                    slot,
                    turn,
                });
            }
        }
    }

    fn resolve(&self, sim: &Sim, Doubt { population, trigger, slot, turn, .. }: Doubt) {
        let holds = self.holds(sim, trigger, Agent { population, slot });
        let timetable = &mut self.world().triggers[trigger].timetable;
        match turn {
            _ if !holds => timetable.remove(slot),
            0 if timetable.get(slot).is_some() => {}
            0 => timetable.set(slot, sim.now(), sim.reserve_turn()),
            _ => timetable.set(slot, sim.now(), turn),
        }
    }

    /// Whether the condition that triggers a Transition is true. Any other trigger is.
    pub(super) fn holds(&self, sim: &Sim, number: usize, agent: Agent) -> bool {
        match self.plan.transitions[number].kind {
            Kind::Condition(None) => self.world().triggers[number].shared > 0.0,
            Kind::Condition(Some(formula)) => {
                self.world().begin_turn(agent);
                let value = sim.work_out(self.plan.transitions[number].block, Clause::Trigger);
                Names::expect(sim).note_refusal(BlockId::new(formula));
                sim.is_true(value)
            }
            _ => true,
        }
    }

    fn set_alarm(&self, sim: &Sim, number: usize) {
        let (mut world, plan) = (self.world(), &self.plan.transitions[number]);
        let trigger = &mut world.triggers[number];
        let due = match (trigger.timetable.first(), &plan.kind) {
            (Some(first), Kind::Rate(None)) if trigger.shared.is_nan() => {
                drop(world);
                return self.refuse(
                    sim,
                    number,
                    Agent { population: plan.population, slot: first.slot as usize },
                    "NaN",
                );
            }
            (Some(first), Kind::Rate(own)) => {
                let time = if own.is_some() { first.due } else { trigger.time_of_mark(first.due).max(sim.now()) };
                let same = trigger.alarm.filter(|alarm| alarm.0 == time);
                same.or_else(|| (time < f64::INFINITY).then(|| (time, sim.reserve_turn())))
            }
            (first, _) => first.map(|first| (first.due, first.turn)),
        };
        if std::mem::replace(&mut trigger.alarm, due) != due {
            sim.set_alarm_at(BlockId::new(plan.block), due);
        }
    }
}

#[cfg(test)]
impl Agents {
    /// How many rates and conditions of single agents are armed, and how many of them differ when worked out afresh.
    pub fn audit_triggers(&self, sim: &Sim) -> [usize; 2] {
        let mut counts = [0; 2];
        for (number, plan) in self.plan.transitions.iter().enumerate() {
            let world = self.world().clone();
            let (all, trigger) = (&world.populations[plan.population], &world.triggers[number]);
            for agent in all
                .slots(None)
                .filter(|&slot| trigger.leaves(all.states[slot]))
                .map(|slot| Agent { population: plan.population, slot })
            {
                let is_stale = match plan.kind {
                    Kind::Rate(Some(_)) => {
                        (self.time_or_rate(sim, number, agent) - trigger.hazards[agent.slot].rate).abs() > 1e-9
                    }
                    Kind::Condition(Some(_)) => {
                        self.holds(sim, number, agent) != trigger.timetable.get(agent.slot).is_some()
                    }
                    _ => continue,
                };
                counts = [counts[0] + 1, counts[1] + usize::from(is_stale)];
            }
        }
        counts
    }
}
