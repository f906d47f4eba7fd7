//! The course of one run: start-up, events, end.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::hint::cold_path;

use super::events::Event;
use super::{BlockId, Companion, Detail, Entity, Happening, Measure, Sim, Stage};
use crate::random::Stream;
use crate::value::Value;

/// The token of an event scheduled by [`Sim::defer`].
const DEFERRED: u32 = u32::MAX;
const BUFFERED_EVENTS: u64 = 512;

/// The settings of the current edition.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub duration: f64,
    pub editions: u64,
    pub replications: u64,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    /// Before an edition, values flow so that it can be planned. Nothing records them.
    #[default]
    Planning,
    /// Initial values flow.
    Starting,
    Running,
    /// The clock is at the run's end. Values still flow; entities do not.
    Ending,
    /// Outside any replication: the run's records have been taken.
    Closed,
}

/// Why [`Sim::advance`] returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pause {
    AsAsked,
    RunIsOver,
}

#[derive(Clone, Default)]
pub(super) struct Clock {
    pub measure: Option<Measure>,
    pub is_plan_wired: bool,
    now: Cell<f64>,
    /// The time of the last event. A mark moves `now` alone.
    ticked: Cell<f64>,
    /// An event before this time runs without further ado.
    horizon: Cell<f64>,
    marks: RefCell<BinaryHeap<Reverse<(u64, usize)>>>,
    deferred: RefCell<VecDeque<BlockId>>,
    has_deferred_events: Cell<bool>,
    phase: Cell<Phase>,
    edition: Cell<u64>,
    replication: Cell<u64>,
    events: Cell<u64>,
    is_stopped: Cell<bool>,
    is_buffering: Cell<bool>,
}

impl Sim {
    #[inline]
    pub fn now(&self) -> f64 {
        self.clock.now.get()
    }

    #[inline]
    pub fn phase(&self) -> Phase {
        self.clock.phase.get()
    }

    pub fn edition(&self) -> u64 {
        self.clock.edition.get()
    }

    pub fn replication(&self) -> u64 {
        self.clock.replication.get()
    }

    /// How many events this run has had.
    pub fn event_count(&self) -> u64 {
        self.clock.events.get()
    }

    /// Ends the run after the current event, and the experiment with it.
    pub fn stop(&self) {
        self.clock.is_stopped.set(true);
        self.update_horizon();
    }

    pub(super) fn go_on(&self) {
        self.clock.is_stopped.set(false);
    }

    pub fn is_stopped(&self) -> bool {
        self.clock.is_stopped.get()
    }

    pub fn is_last_edition(&self) -> bool {
        self.is_stopped() || self.edition() + 1 >= self.plan.get().editions
    }

    pub fn set_duration(&self, duration: f64) {
        self.plan.set(Plan { duration, ..self.plan.get() });
        self.update_horizon();
    }

    /// Asks for [`super::Behaviour::mark`] at a time, before that time's events. A mark is no event: it sends no time
    /// and keeps no run alive. One at or after the run's end never comes.
    pub fn add_mark(&self, block: BlockId, time: f64) {
        self.clock.marks.borrow_mut().push(Reverse((time.max(self.now()).abs().to_bits(), block.index())));
        self.update_horizon();
    }

    fn next_mark(&self) -> f64 {
        self.clock.marks.borrow().peek().map_or(f64::INFINITY, |mark| f64::from_bits(mark.0.0))
    }

    pub(super) fn update_horizon(&self) {
        let is_heard = self.clock.measure.is_some_and(Measure::is_wired) || self.detail() == Detail::All;
        let horizon = if self.is_stopped() || is_heard { 0.0 } else { self.plan.get().duration.min(self.next_mark()) };
        self.clock.horizon.set(horizon);
    }

    /// Schedules an event for this instant. Unlike others it also runs during start-up and after the run's end.
    pub fn defer(&self, block: BlockId) {
        if self.phase() == Phase::Running {
            self.clock.has_deferred_events.set(true);
            self.schedule(block, 0.0, DEFERRED);
        } else {
            self.clock.deferred.borrow_mut().push_back(block);
        }
    }

    fn run_deferred(&self) {
        let next = || {
            self.accompany(|companion| companion.catch_up(self));
            self.clock.deferred.borrow_mut().pop_front()
        };
        while let Some(block) = next() {
            self.node(block).behaviour.event(self, DEFERRED);
        }
    }

    /// Calls every block, in definition order.
    pub fn stage(&self, stage: Stage) {
        for behaviour in self.behaviours() {
            behaviour.stage(self, stage);
        }
    }

    /// A stage outside the run proper, with the deferred evaluations that it causes.
    pub fn stage_and_settle(&self, stage: Stage) {
        if !self.has_failed() {
            self.renew_work();
            self.stage(stage);
            self.run_deferred();
        }
    }

    fn enter(&self, phase: Phase) {
        self.clock.phase.set(phase);
        self.update_care();
    }

    pub fn set_edition(&self, edition: u64) {
        self.clock.edition.set(edition);
    }

    pub fn plan_edition(&self) {
        self.enter(Phase::Planning);
        self.stage_and_settle(Stage::BeginEdition);
        if self.clock.is_plan_wired {
            self.reset(0);
            self.send_lasting_initials();
            self.run_deferred();
        }
        self.stage_and_settle(Stage::Plan);
    }

    fn reset(&self, replication: u64) {
        let clock = &self.clock;
        clock.replication.set(replication);
        clock.now.set(0.0);
        clock.ticked.set(0.0);
        clock.events.set(0);
        clock.marks.borrow_mut().clear();
        clock.has_deferred_events.set(false);
        self.update_horizon();
        if !self.has_failed() {
            self.renew_work();
        }
        self.stream.replace(Stream::global(self.plan.get().seed, replication, self.options.reseed));
        self.events.clear();
        self.agenda.clear();
        self.entities.reset();
        self.board.reset();
        self.accompany(|companion| companion.reset());
        self.stage(Stage::Reset);
        self.store_initials();
    }

    pub fn start_run(&self, replication: u64) {
        self.enter(Phase::Starting);
        self.reset(replication);
        self.stage(Stage::Init);
        self.accompany(|companion| {
            companion.start(self);
            self.store_initials();
        });
        self.send_initials();
        self.stage(Stage::ReadStart);
        self.run_deferred();
        for node in self.nodes.iter().rev() {
            node.behaviour.stage(self, Stage::Schedule);
        }
        self.accompany(|companion| companion.end_start_up(self));
        self.run_deferred();
        // No entity exists yet, so nobody has anything to offer.
        self.agenda.clear();
        self.enter(Phase::Running);
    }

    /// When the next step happens: an event, or the run's end.
    pub fn next_time(&self) -> f64 {
        let next = self.next_event_or_step().min(self.plan.get().duration);
        if self.is_stopped() || next == f64::INFINITY { self.now() } else { next.max(self.now()) }
    }

    fn next_event(&self) -> f64 {
        self.events.next_time(&self.entities)
    }

    fn next_event_or_step(&self) -> f64 {
        let event = self.next_event();
        self.companion.as_ref().map_or(event, |companion| event.min(companion.next_step(self, event)))
    }

    /// Runs up to `count` events, none of them later than `until`. The state after a given number of events does not
    /// depend on where the run paused before.
    pub fn advance(&self, count: u64, until: f64) -> Pause {
        // For a few events, going through the buffers would cost more than it saves.
        let is_buffering = count >= BUFFERED_EVENTS;
        self.clock.is_buffering.set(is_buffering);
        if is_buffering {
            self.set_buffering(true);
        }
        let pause = match &self.companion {
            Some(companion) => self.run_events_with(&**companion, count, until),
            None => self.run_events(count, until),
        };
        if self.clock.is_buffering.take() {
            self.set_buffering(false);
        }
        pause
    }

    fn run_events(&self, count: u64, until: f64) -> Pause {
        let clock = &self.clock;
        for _ in 0..count {
            let mut event = self.events.peek();
            let is_routine = event.time < clock.horizon.get() && event.time <= until && !event.is_timer();
            if is_routine && event.time > self.now() {
                clock.now.set(event.time);
                clock.ticked.set(event.time);
                self.renew_work();
            } else {
                cold_path();
                if let Some(pause) = self.prepare_event(until) {
                    return pause;
                }
                event = self.events.peek();
            }
            self.run_event(event);
        }
        Pause::AsAsked
    }

    #[inline(always)]
    fn run_event(&self, event: Event) {
        self.events.remove_next();
        self.clock.events.set(self.event_count() + 1);
        self.node(event.block).behaviour.event(self, event.token);
        self.settle();
    }

    #[inline(never)]
    fn run_events_with(&self, companion: &dyn Companion, count: u64, until: f64) -> Pause {
        for _ in 0..count {
            if until < f64::INFINITY && self.next_time() > until {
                return Pause::AsAsked;
            } else if !self.approach_event() {
                return Pause::RunIsOver;
            }
            let event = self.next_event();
            if event > self.now() || companion.next_step(self, event) <= self.now() {
                self.clock.events.set(self.event_count() + 1);
                self.note(Detail::All, |sim| Happening::Event(sim.describe_step(companion, sim.now())));
                companion.step(self);
                self.settle();
            } else if self.admit_event() {
                self.run_event(self.events.peek());
            }
            while self.next_event() > self.now() && companion.conclude(self) {
                self.settle();
            }
        }
        Pause::AsAsked
    }

    /// For every event that is not simply the next one at a later time. `None` if it is to run.
    #[inline(never)]
    fn prepare_event(&self, until: f64) -> Option<Pause> {
        let time = self.next_event();
        if time < self.clock.horizon.get() && time <= until {
            self.tick(time);
        } else if self.next_time() > until {
            return Some(Pause::AsAsked);
        } else if !self.approach_event() {
            return Some(Pause::RunIsOver);
        }
        (!self.admit_event()).then_some(Pause::RunIsOver)
    }

    /// The bookkeeping for the next event, whose time has come. `false` if the run has failed.
    fn admit_event(&self) -> bool {
        let event = self.events.peek();
        self.note(Detail::All, move |sim| Happening::Event(sim.describe(event.time, event.block, event.token)));
        if event.is_timer() {
            self.entities.replace_timer(Entity(event.token), 0);
        }
        self.spend(event.block, 1)
    }

    #[inline]
    fn tick(&self, time: f64) -> bool {
        let has_advanced = time > self.clock.ticked.get();
        if has_advanced {
            self.renew_work();
        }
        self.clock.now.set(time);
        self.clock.ticked.set(time);
        has_advanced
    }

    /// Takes the clock to the next event, by way of marks and the sending of the time, either of which may change
    /// what that event is. `false` if the run ends first.
    #[inline(never)]
    fn approach_event(&self) -> bool {
        loop {
            let (time, duration) = (self.next_event_or_step(), self.plan.get().duration);
            let mark = self.next_mark();
            if self.is_stopped() || time.min(duration) == f64::INFINITY {
                return false;
            }
            self.accompany(|companion| companion.pass_time(self, time.min(mark).min(duration)));
            if mark <= time && mark < duration {
                self.pass_marks(mark);
            } else if time >= duration {
                return false;
            } else if let (true, Some(measure)) = (self.tick(time), self.clock.measure) {
                self.emit(measure, Value::plain(time));
            } else {
                return true;
            }
            self.settle();
        }
    }

    fn pass_marks(&self, time: f64) {
        self.set_buffering(false);
        if time > self.clock.now.replace(time) {
            self.renew_work();
        }
        while self.next_mark() == time {
            let Some(Reverse((_, block))) = self.clock.marks.borrow_mut().pop() else { break };
            if self.spend(BlockId::new(block), 1) {
                self.nodes[block].behaviour.mark(self);
            }
        }
        self.set_buffering(self.clock.is_buffering.get());
        self.update_horizon();
    }

    pub fn finish_run(&self) {
        self.enter(Phase::Ending);
        if self.clock.has_deferred_events.get() {
            let pending = self.events.first(&self.entities, usize::MAX, |event| event.token == DEFERRED);
            self.clock.deferred.borrow_mut().extend(pending.iter().map(|event| event.block));
            self.run_deferred();
        }
        let duration = self.plan.get().duration;
        let end =
            if self.is_stopped() || duration == f64::INFINITY { self.now() } else { duration.max(self.now()).abs() };
        if let (true, Some(measure)) = (self.tick(end), self.clock.measure) {
            self.emit(measure, Value::plain(end));
        }
        self.accompany(|companion| {
            companion.last_step(self);
            self.run_deferred();
            while companion.conclude(self) {
                self.run_deferred();
            }
        });
        self.stage_and_settle(Stage::Finish);
        self.stage_and_settle(Stage::Close);
        self.enter(Phase::Closed);
    }

    /// Has a block take a value that the user typed during the run, and settles what that causes.
    pub fn edit(&self, block: usize, value: f64) {
        self.behaviour(block).edit(self, value);
        if self.phase() == Phase::Running {
            self.settle();
        }
        self.run_deferred();
    }

    /// Brings up to date what is only worked out for those who look.
    pub fn inspect(&self) {
        if let Some(measure) = self.clock.measure {
            self.store(measure, Value::plain(self.clock.ticked.get()));
        }
        self.stage(Stage::Inspect);
    }
}
