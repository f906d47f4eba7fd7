//! Wakes code when a time has come that its patterns or pipelines wait for.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use super::Dynamics;
use super::grid::GRID_TOLERANCE;
use super::plan::opens_with_time;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::engine::{BlockId, Sim};
use crate::names::{Names, Reaction};

#[derive(Clone, Default)]
pub(super) struct Dues {
    /// Each has the bits of a time, which sort like it, and a block.
    entries: RefCell<BTreeSet<(u64, usize)>>,
    lonely_steps: Cell<u32>,
}

impl Dues {
    pub fn reset(&self) {
        self.entries.borrow_mut().clear();
        self.lonely_steps.set(0);
    }

    /// The first of the `wanted` blocks that waits for a time up to `until`, with that time.
    pub fn first(&self, until: f64, wanted: impl Fn(usize) -> bool) -> Option<(f64, usize)> {
        let dues = self.entries.borrow();
        let dues = dues.iter().map(|&(time, block)| (f64::from_bits(time), block));
        dues.take_while(|due| due.0 <= until).find(|due| wanted(due.1))
    }
}

impl Dynamics {
    /// Brackets a run of a block's `code`, `rate` or starting level, and files the time that it then waits for.
    #[inline]
    pub fn evaluate<T>(&self, sim: &Sim, block: BlockId, run: impl FnOnce() -> T) -> T {
        let (caller, is_real) = (&self.callers[block.index()], self.is_real());
        if is_real {
            self.wake_if_due(sim, block.index());
            let is_sloping = caller.is_sloping.get();
            caller.forget_evaluation();
            if caller.is_for_many {
                caller.next_due.set(caller.due.get());
                caller.is_sloping.set(is_sloping);
            }
        }
        caller.sites.iter().for_each(|site| site.visits.set(0));
        caller.draws_used.set(0);
        caller.lacks_start.set(false);
        let outcome = run();
        if is_real {
            self.set_due(block.index(), caller.next_due.get());
        }
        outcome
    }

    /// Has a formula that has just refused an entity woken at the next grid point, if its value moves with the time.
    pub fn await_next_step(&self, sim: &Sim, block: usize) {
        let caller = &self.callers[block];
        if !caller.is_sloping.get() && !opens_with_time(&sim.graph, &self.bindings, block) {
            return;
        }
        let is_lonely = sim.plan.get().duration.is_infinite() && !sim.has_events();
        self.dues.lonely_steps.set(if is_lonely { self.dues.lonely_steps.get() + 1 } else { 0 });
        if self.dues.lonely_steps.get() > limits::LONELY_STEPS {
            let (id, limit) = (&sim.graph.blocks[block].id, limits::LONELY_STEPS);
            let message = format!("{id} has refused an entity for {limit} steps in which nothing else has happened");
            sim.fail(BlockId::new(block), Diagnostic::error(message).help("give the run a duration, or raise dt"));
        }
        let grid = self.plan.grid;
        let next = grid.time((sim.now() / grid.dt + GRID_TOLERANCE).floor() + 1.0);
        self.set_due(block, caller.due.get().min(next.max(sim.now().next_up())));
    }

    pub(super) fn set_due(&self, block: usize, due: f64) {
        let caller = &self.callers[block];
        if caller.due.get() != due && caller.reaction != Reaction::None {
            let dues = &mut *self.dues.entries.borrow_mut();
            dues.remove(&(caller.due.replace(due).to_bits(), block));
            dues.extend(due.is_finite().then_some((due.to_bits(), block)));
        }
    }

    pub fn wake_if_due(&self, sim: &Sim, block: usize) {
        let caller = &self.callers[block];
        if caller.reaction == Reaction::Sends && caller.due.get() <= sim.now() + self.plan.tolerance {
            Names::expect(sim).wake(sim, block);
        }
    }

    /// Wakes the blocks whose time has come, and tells whether a Flow or a memory depends on any of them.
    pub(super) fn wake_the_due(&self, sim: &Sim) -> bool {
        let mut feeds_rates = false;
        while let Some((_, block)) = self.dues.first(sim.now() + self.plan.tolerance, |_| true) {
            feeds_rates |= self.plan.feeds_rates[block];
            self.set_due(block, f64::INFINITY);
            Names::expect(sim).wake(sim, block);
        }
        feeds_rates
    }
}
