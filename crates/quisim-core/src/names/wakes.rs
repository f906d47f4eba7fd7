//! Has code evaluated again when what it read has changed.

use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::{Names, Probe, Reaction};
use crate::base::value::Value;
use crate::engine::{BlockId, Sim};
use crate::script::library::Function;
use crate::script::library::Reading;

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
    /// The ranks of the blocks that are woken.
    woken: RefCell<BinaryHeap<Reverse<usize>>>,
    is_glancing: Cell<bool>,
    /// The engine has been asked to let the watcher catch up.
    has_called: Cell<bool>,
}

impl Wakes {
    pub fn reset(&self) {
        self.changes.borrow_mut().clear();
        self.woken.borrow_mut().clear();
        self.has_called.set(false);
    }
}

impl Names {
    /// Has the engine let the watcher catch up before the next entity moves.
    pub fn ask_to_catch_up(&self, sim: &Sim) {
        if !self.wakes.has_called.replace(true) {
            sim.call_watcher();
        }
    }

    /// Brackets a run of a block's `code`, `rate` or starting level.
    #[inline]
    pub fn evaluate<T>(&self, block: BlockId, run: impl FnOnce() -> T) -> T {
        let reader = &self.readers[block.index()];
        if !self.is_silent.get() && !reader.has_refused.get() {
            reader.forget_reads();
        }
        reader.is_evaluating.set(true);
        let outcome = run();
        reader.is_evaluating.set(false);
        outcome
    }

    /// Has code that has just refused an entity told when something that it read changes.
    pub fn note_refusal(&self, block: BlockId) {
        self.readers[block.index()].has_refused.set(true);
    }

    pub fn is_evaluating(&self, block: usize) -> bool {
        self.readers[block].is_evaluating.get()
    }

    /// Brackets a Function's answer to a read. What changes merely because somebody looks is no jump.
    pub fn answer(&self, block: BlockId, answer: impl FnOnce()) {
        let has_news = self.readers[block.index()].is_woken.get() || !self.wakes.changes.borrow().is_empty();
        let was_glancing = self.wakes.is_glancing.replace(!has_news);
        answer();
        self.wakes.is_glancing.set(was_glancing);
    }

    /// Brackets the send of a block that keeps what it is sent: its change lasts, even where a mere read set it off.
    #[inline]
    pub fn as_jump(sim: &Sim, send: impl FnOnce()) {
        let Some(names) = Self::of(sim) else { return send() };
        let was_glancing = names.wakes.is_glancing.replace(false);
        send();
        names.wakes.is_glancing.set(was_glancing);
    }

    pub fn is_glancing(&self) -> bool {
        self.wakes.is_glancing.get()
    }

    /// A Function is about to send, which is all that waking it would do.
    pub fn note_sending(&self, block: BlockId) {
        let reader = &self.readers[block.index()];
        reader.has_sent.set(true);
        reader.is_woken.set(false);
    }

    /// Another value than the one it read has been sent to a Flow.
    pub fn note_new_input(&self, sim: &Sim, flow: BlockId) {
        if !sim.is_echo() && !self.is_glancing() {
            self.wake(sim, flow.index());
        }
    }

    /// Has a block that is being evaluated woken when the value changes.
    pub fn note_read(&self, block: usize, probe: Probe, value: Value) {
        let reader = &self.readers[block];
        if !self.is_silent.get()
            && reader.reaction != Reaction::None
            && reader.is_evaluating.get()
            && reader.note_read(probe, value)
            && self.wakes.subscriptions.borrow_mut().insert((probe.block, block))
        {
            self.readers[probe.block].watchers.borrow_mut().push(block);
        }
    }

    pub fn note_change(&self, sim: &Sim, block: usize) {
        if self.readers[block].watchers.borrow().iter().all(|&watcher| self.is_awake(sim, watcher)) {
            return;
        }
        let cause = match () {
            () if sim.is_echo() => Cause::Draw,
            () if self.is_glancing() => Cause::Glance,
            () => Cause::Own,
        };
        self.wakes.changes.borrow_mut().push((block, cause));
        self.ask_to_catch_up(sim);
    }

    fn is_awake(&self, sim: &Sim, block: usize) -> bool {
        match self.readers[block].reaction {
            Reaction::Steps => self.continuum(sim).is_some_and(|continuum| continuum.is_outdated(block)),
            Reaction::Reopens => !self.readers[block].has_refused.get(),
            _ => self.readers[block].is_woken.get(),
        }
    }

    pub fn wake(&self, sim: &Sim, block: usize) {
        match self.readers[block].reaction {
            Reaction::Sends if !self.readers[block].is_woken.replace(true) => {
                self.wakes.woken.borrow_mut().push(Reverse(self.bindings.ranks[block]));
                self.ask_to_catch_up(sim);
            }
            Reaction::Steps => self.continuum(sim).into_iter().for_each(|continuum| continuum.outdate(block)),
            Reaction::Reopens if self.readers[block].has_refused.take() => sim.react(block),
            Reaction::Sends | Reaction::Reopens | Reaction::None => {}
        }
    }

    pub(super) fn wake_the_silent(&self, sim: &Sim) {
        for (block, _) in
            self.readers.iter().enumerate().filter(|(_, it)| it.reaction == Reaction::Sends && !it.has_sent.get())
        {
            self.wake_if_it_wakes(sim, block);
        }
    }

    /// Wakes a Function if its code follows the time or the model.
    pub fn wake_if_it_wakes(&self, sim: &Sim, block: usize) {
        if self.bindings.uses(block, Function::wakes) {
            self.wake(sim, block);
        }
    }

    /// Evaluates the woken Functions, each after those that it depends on.
    pub fn act_on_changes(&self, sim: &Sim) {
        let wakes = &self.wakes;
        while wakes.has_called.get() && !sim.has_failed() {
            if self.continuum(sim).is_some_and(|continuum| continuum.jump(sim)) {
                continue;
            }
            let next_change = || wakes.changes.borrow_mut().pop();
            while let Some((block, cause)) = next_change() {
                self.wake_watchers(sim, block, cause);
            }
            let rank = wakes.woken.borrow_mut().pop();
            match rank.map(|Reverse(rank)| self.bindings.order[rank]) {
                Some(block) if self.readers[block].is_woken.take() => sim.react(block),
                Some(_) => {}
                None => wakes.has_called.set(false),
            }
        }
    }

    fn wake_watchers(&self, sim: &Sim, block: usize, cause: Cause) {
        let watcher = |index: usize| self.readers[block].watchers.borrow().get(index).copied();
        for watcher in (0..).map_while(watcher).filter(|&watcher| !self.is_awake(sim, watcher)) {
            let reader = &self.readers[watcher];
            let matters = |probe: Probe| match cause {
                Cause::Own => true,
                Cause::Glance => reader.reaction != Reaction::Steps,
                Cause::Draw => probe.reading != Reading::Fresh,
            };
            let has_changed = |(probe, value): (Probe, Value)| {
                probe.block == block && matters(probe) && !self.probe(sim, probe).same(value)
            };
            if reader.reads().any(has_changed) {
                self.wake(sim, watcher);
            }
        }
    }
}
