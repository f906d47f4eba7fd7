//! Has code evaluated again when what it read has changed, or a time it waits for has come.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap, HashSet, VecDeque};

use super::Dynamics;
use super::caller::{Probe, Role};
use super::silent::Mode;
use crate::engine::{BlockId, Sim};
use crate::library::Reading;
use crate::value::Value;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cause {
    Own,
    /// Somebody read a Function, which has only caught up with the time.
    Glance,
    /// A variate was drawn for another reader.
    Draw,
}

#[derive(Clone, Default)]
pub(super) struct Wakes {
    changes: RefCell<Vec<(usize, Cause)>>,
    /// Pairs of a block and one of its watchers. They last from run to run, as do the watchers.
    subscriptions: RefCell<HashSet<(usize, usize)>>,
    /// By rank.
    woken: RefCell<BinaryHeap<Reverse<usize>>>,
    /// The bits of a time, which sort like it, and a block.
    dues: RefCell<BTreeSet<(u64, usize)>>,
    /// The EVENTFLOWs that an entity has set off.
    pub transfers: RefCell<VecDeque<usize>>,
    is_glancing: Cell<bool>,
    /// The engine has been asked to let us catch up.
    has_called: Cell<bool>,
}

impl Wakes {
    pub fn reset(&self) {
        self.changes.borrow_mut().clear();
        self.woken.borrow_mut().clear();
        self.dues.borrow_mut().clear();
        self.transfers.borrow_mut().clear();
        self.has_called.set(false);
    }

    pub fn call(&self, sim: &Sim) {
        if !self.has_called.replace(true) {
            sim.call_companion();
        }
    }

    /// The first of the `wanted` blocks that waits for a time up to `until`, with that time.
    pub fn first_due(&self, until: f64, wanted: impl Fn(usize) -> bool) -> Option<(f64, usize)> {
        let dues = self.dues.borrow();
        let dues = dues.iter().map(|&(time, block)| (f64::from_bits(time), block));
        dues.take_while(|due| due.0 <= until).find(|due| wanted(due.1))
    }
}

impl Dynamics {
    /// Brackets a run of a block's `code`, `rate` or starting level.
    pub fn evaluate<T>(&self, sim: &Sim, block: BlockId, run: impl FnOnce() -> T) -> T {
        let (caller, is_real) = (&self.callers[block.index()], self.is_real());
        if is_real {
            self.wake_if_due(sim, block.index());
            caller.forget_evaluation();
        }
        caller.sites.iter().for_each(|site| site.visits.set(0));
        caller.draws_used.set(0);
        caller.lacks_start.set(false);
        caller.is_evaluating.set(true);
        let outcome = run();
        caller.is_evaluating.set(false);
        if is_real {
            self.set_due(block.index(), caller.next_due.get());
        }
        outcome
    }

    /// Brackets a Function's answer to a read. What changes merely because somebody looks is no jump.
    pub fn answer(&self, sim: &Sim, block: BlockId, answer: impl FnOnce()) {
        self.wake_if_due(sim, block.index());
        let has_news = self.callers[block.index()].is_woken.get() || !self.wakes.changes.borrow().is_empty();
        let was_glancing = self.wakes.is_glancing.replace(!has_news);
        answer();
        self.wakes.is_glancing.set(was_glancing);
    }

    /// For a block that keeps what it is sent: its change lasts, even where a mere read set it off.
    #[inline]
    pub fn as_jump(sim: &Sim, send: impl FnOnce()) {
        let Some(dynamics) = sim.companion::<Self>() else { return send() };
        let was_glancing = dynamics.wakes.is_glancing.replace(false);
        send();
        dynamics.wakes.is_glancing.set(was_glancing);
    }

    pub(super) fn is_glancing(&self) -> bool {
        self.wakes.is_glancing.get()
    }

    /// A Function is about to send, which is all that waking it would do.
    pub fn note_sending(&self, block: BlockId) {
        let caller = &self.callers[block.index()];
        caller.has_sent.set(true);
        caller.is_woken.set(false);
    }

    /// Another value than the one it read has been sent to a Flow.
    pub fn note_new_input(&self, sim: &Sim, flow: BlockId) {
        if !sim.is_echo() && !self.is_glancing() {
            self.wake(sim, flow.index());
        }
    }

    pub(super) fn note_read(&self, reader: usize, probe: Probe, value: Value) {
        let caller = &self.callers[reader];
        if self.mode.get() == Mode::Real
            && caller.role != Role::Passive
            && caller.is_evaluating.get()
            && caller.note_read(probe, value)
            && self.wakes.subscriptions.borrow_mut().insert((probe.block, reader))
        {
            self.callers[probe.block].watchers.borrow_mut().push(reader);
        }
    }

    pub(super) fn note_change(&self, sim: &Sim, block: usize) {
        if self.callers[block].watchers.borrow().iter().all(|&watcher| self.is_awake(watcher)) {
            return;
        }
        let cause = match () {
            () if sim.is_echo() => Cause::Draw,
            () if self.is_glancing() => Cause::Glance,
            () => Cause::Own,
        };
        self.wakes.changes.borrow_mut().push((block, cause));
        self.wakes.call(sim);
    }

    fn is_awake(&self, block: usize) -> bool {
        match self.callers[block].role {
            Role::Flow => self.network.flow_of(block).is_stale.get(),
            _ => self.callers[block].is_woken.get(),
        }
    }

    pub fn wake(&self, sim: &Sim, block: usize) {
        match self.callers[block].role {
            Role::Function if !self.callers[block].is_woken.replace(true) => {
                self.wakes.woken.borrow_mut().push(Reverse(self.survey.ranks[block]));
                self.wakes.call(sim);
            }
            Role::Flow => {
                self.network.flow_of(block).is_stale.set(true);
                self.stepper.needs_rates.set(true);
                self.stepper.request(block);
            }
            Role::Function | Role::Passive => {}
        }
    }

    pub(super) fn wake_the_silent(&self, sim: &Sim) {
        for (block, _) in
            self.callers.iter().enumerate().filter(|(_, it)| it.role == Role::Function && !it.has_sent.get())
        {
            self.wake_if_it_wakes(sim, block);
        }
    }

    /// For a Function, if its code follows the time or the model.
    pub fn wake_if_it_wakes(&self, sim: &Sim, block: usize) {
        if self.survey.uses(block, |function| function.section.wakes()) {
            self.wake(sim, block);
        }
    }

    pub(super) fn set_due(&self, block: usize, due: f64) {
        let caller = &self.callers[block];
        if caller.due.get() != due && caller.role != Role::Passive {
            let dues = &mut *self.wakes.dues.borrow_mut();
            dues.remove(&(caller.due.replace(due).to_bits(), block));
            dues.extend(due.is_finite().then_some((due.to_bits(), block)));
        }
    }

    fn wake_if_due(&self, sim: &Sim, block: usize) {
        let caller = &self.callers[block];
        if caller.role == Role::Function && caller.due.get() <= sim.now() + self.survey.tolerance {
            self.wake(sim, block);
        }
    }

    /// Whether a Flow or a memory depends on any of them.
    pub(super) fn wake_the_due(&self, sim: &Sim) -> bool {
        let mut feeds_rates = false;
        while let Some((_, block)) = self.wakes.first_due(sim.now() + self.survey.tolerance, |_| true) {
            feeds_rates |= self.survey.feeds_rates[block];
            self.set_due(block, f64::INFINITY);
            self.wake(sim, block);
        }
        feeds_rates
    }

    /// Evaluates the woken Functions, each after those that it depends on.
    pub(super) fn act_on_changes(&self, sim: &Sim) {
        let wakes = &self.wakes;
        while wakes.has_called.get() && !sim.has_failed() {
            let transfer = wakes.transfers.borrow_mut().pop_front();
            if let Some(flow) = transfer {
                self.transfer(sim, flow);
                continue;
            }
            let next_change = || wakes.changes.borrow_mut().pop();
            while let Some((block, cause)) = next_change() {
                self.wake_watchers(sim, block, cause);
            }
            let rank = wakes.woken.borrow_mut().pop();
            match rank.map(|Reverse(rank)| self.survey.order[rank]) {
                Some(block) if self.callers[block].is_woken.take() => sim.behaviour(block).wake_up(sim),
                Some(_) => {}
                None => wakes.has_called.set(false),
            }
        }
    }

    fn wake_watchers(&self, sim: &Sim, block: usize, cause: Cause) {
        let watcher = |index: usize| self.callers[block].watchers.borrow().get(index).copied();
        for watcher in (0..).map_while(watcher).filter(|&watcher| !self.is_awake(watcher)) {
            let caller = &self.callers[watcher];
            let matters = |probe: Probe| match cause {
                Cause::Own => true,
                Cause::Glance => caller.role == Role::Function,
                Cause::Draw => probe.reading != Reading::Fresh,
            };
            let has_changed = |(probe, value): (Probe, Value)| {
                probe.block == block && matters(probe) && !self.probe(sim, probe).same(value)
            };
            if caller.reads().any(has_changed) {
                self.wake(sim, watcher);
            }
        }
    }
}
