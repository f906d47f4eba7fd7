//! The clock of a run, its phases and its plan.

mod advance;
mod course;

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::sync::Arc;

use super::symptoms::Examination;
use super::{BlockId, Detail, Measure, Sim, Stage};
use crate::base::value::Value;
use crate::results::warmup::Cut;

/// The token of an event scheduled by [`Sim::defer`].
const DEFERRED: u32 = u32::MAX;

/// The settings of the current edition.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub duration: f64,
    pub editions: u64,
    pub replications: u64,
    pub seed: u64,
    /// What a formula in Steering's `warmup` has given.
    pub warmup: f64,
    pub cut: Cut,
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

/// Why [`super::Driver::advance`] returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pause {
    AsAsked,
    RunIsOver,
}

#[derive(Clone, Default)]
pub(in crate::engine) struct Clock {
    pub measure: Option<Measure>,
    pub is_plan_wired: bool,
    pub examination: Examination,
    now: Cell<f64>,
    /// The time of the last event. A mark moves `now` alone.
    ticked: Cell<f64>,
    /// An event before this time runs without further ado.
    horizon: Cell<f64>,
    /// How far the run has been asked to go.
    until: Cell<f64>,
    marks: RefCell<BinaryHeap<Reverse<(u64, usize)>>>,
    deferred: RefCell<VecDeque<BlockId>>,
    has_deferred_events: Cell<bool>,
    phase: Cell<Phase>,
    edition: Cell<u64>,
    replication: Cell<u64>,
    events: Cell<u64>,
    is_stopped: Cell<bool>,
    /// Steering's `until` holds.
    is_fulfilled: Cell<bool>,
    /// The order in which blocks close, where it is not that of their definition.
    closing_order: Option<Arc<[usize]>>,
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

    pub(in crate::engine) fn go_on(&self) {
        self.clock.is_stopped.set(false);
    }

    pub fn is_stopped(&self) -> bool {
        self.clock.is_stopped.get()
    }

    /// Ends this run alone, if it still holds when an event has settled. No event has to look for that.
    pub fn set_fulfilled(&self, is_fulfilled: bool) {
        self.clock.is_fulfilled.set(is_fulfilled);
        self.update_horizon();
    }

    /// Between events: whether the run ends now, whatever its duration.
    fn is_cut_short(&self) -> bool {
        self.is_stopped() || self.clock.is_fulfilled.get() && self.event_count() > 0
    }

    pub fn is_last_edition(&self) -> bool {
        self.is_stopped() || self.edition() + 1 >= self.plan.get().editions
    }

    pub fn set_duration(&self, duration: f64) {
        let plan = self.plan.get();
        // A wire may send the same duration again, which must not undo the lengthening.
        let duration = plan.cut.lengthened.filter(|_| plan.cut.period == Some(duration)).unwrap_or(duration);
        self.plan.set(Plan { duration, ..plan });
        self.update_horizon();
    }

    /// Sets the warm-up between runs, and undoes the lengthening of the cut before.
    pub fn set_cut(&self, cut: Cut) {
        let plan = self.plan.get();
        self.plan.set(Plan { cut, ..plan });
        self.set_duration(plan.cut.period.unwrap_or(plan.duration));
    }

    /// Asks for [`super::Marker::mark`] at a time, before that time's events. A mark is no event: it sends no time
    /// and keeps no run alive. One at or after the run's end never comes.
    pub fn add_mark(&self, block: BlockId, time: f64) {
        self.clock.marks.borrow_mut().push(Reverse((time.max(self.now()).abs().to_bits(), block.index())));
        self.update_horizon();
    }

    fn next_mark(&self) -> f64 {
        self.clock.marks.borrow().peek().map_or(f64::INFINITY, |mark| f64::from_bits(mark.0.0))
    }

    pub(in crate::engine) fn update_horizon(&self) {
        let is_heard = self.clock.measure.is_some_and(Measure::is_wired) || self.detail() == Detail::All;
        let needs_care = self.is_stopped() || self.clock.is_fulfilled.get() || is_heard || self.pool.is_crowded();
        let horizon = if needs_care { 0.0 } else { self.plan.get().duration.min(self.next_mark()) };
        self.clock.horizon.set(horizon.min(self.clock.until.get()));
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

    /// Calls every block, in definition order.
    fn stage(&self, stage: Stage) {
        for node in &self.nodes {
            node.behaviour.stage(self, stage);
        }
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

    /// Moves the clock past all events. Only a copy that is looked at and thrown away can bear that.
    pub(in crate::engine) fn leap_to(&self, time: f64) {
        self.tick(time);
        self.clock.measure.into_iter().for_each(|measure| self.store(measure, Value::plain(time)));
    }

    /// Brings up to date what is only worked out for those who look.
    pub fn inspect(&self) {
        if let Some(measure) = self.clock.measure {
            self.store(measure, Value::plain(self.clock.ticked.get()));
        }
        self.stage(Stage::Inspect);
    }
}
