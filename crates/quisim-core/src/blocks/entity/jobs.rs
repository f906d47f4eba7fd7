//! The jobs of a Perform that can interrupt them, in the order of their rank.

use std::cell::{Cell, RefCell};

use crate::blocks::parts::{Rank, Ranked, Ranking};
use crate::engine::{Berth, BlockId, Entity, Parts, Sim};
use crate::graph::Attributes;

#[derive(Clone, Copy)]
pub(super) struct Job {
    pub entity: Entity,
    /// When a running job ends; how much work a halted one has left.
    pub time: f64,
}

#[derive(Clone)]
pub(super) struct Jobs {
    me: BlockId,
    ranking: Ranking,
    pub ranks_by_work: bool,
    running: RefCell<Ranked<Job>>,
    halted: RefCell<Ranked<Job>>,
    turn: Cell<u64>,
}

impl Jobs {
    pub fn new(parts: &Parts) -> Self {
        Self {
            me: parts.me,
            ranking: Ranking::new(parts),
            ranks_by_work: &*parts.block.text("criterion") == "remainingDuration",
            running: RefCell::default(),
            halted: RefCell::default(),
            turn: Cell::new(0),
        }
    }

    pub fn reset(&self) {
        self.running.borrow_mut().clear();
        self.halted.borrow_mut().clear();
    }

    pub fn running(&self) -> usize {
        self.running.borrow().len()
    }

    pub fn halted(&self) -> usize {
        self.halted.borrow().len()
    }

    /// Running jobs that are ranked by their work left go by their ends, which keep their order as time passes.
    fn rerank(&self, rank: Rank, time: f64) -> Rank {
        if self.ranks_by_work { self.ranking.rank_number(time, rank.1) } else { rank }
    }

    fn newcomer_rank(&self, sim: &Sim, entity: Entity) -> Rank {
        let turn = self.turn.get() + 1;
        if self.ranks_by_work { (0, turn) } else { self.ranking.rank(sim, entity, turn) }
    }

    pub fn start(&self, sim: &Sim, entity: Entity, duration: f64) {
        let rank = self.newcomer_rank(sim, entity);
        self.turn.set(self.turn.get() + 1);
        self.run(sim, rank, Job { entity, time: duration });
    }

    fn run(&self, sim: &Sim, rank: Rank, Job { entity, time: work }: Job) {
        let ends = sim.now() + work;
        let rank = self.rerank(rank, ends);
        self.running.borrow_mut().insert(rank, Job { entity, time: ends });
        sim.entities.set_berth(entity, Berth { rank, overdue: 0 });
        sim.start_timer(self.me, work, entity);
    }

    pub fn finish(&self, sim: &Sim, entity: Entity) {
        self.running.borrow_mut().remove(sim.entities.berth(entity).rank);
    }

    /// Whether a newcomer with this much work strictly outranks the last of the running jobs.
    pub fn is_outranked_by(&self, sim: &Sim, newcomer: Entity, duration: f64) -> bool {
        self.running.borrow().last().is_some_and(|(rank, last)| {
            self.rerank(self.newcomer_rank(sim, newcomer), duration) < self.rerank(rank, last.time - sim.now())
        })
    }

    pub fn halt_last(&self, sim: &Sim) {
        let Some((rank, job)) = self.running.borrow_mut().pop_last() else { return };
        let work = job.time - sim.now();
        sim.cancel_timer(job.entity);
        self.halted.borrow_mut().insert(self.rerank(rank, work), Job { time: work, ..job });
        sim.tell(self.me, "halts", job.entity);
    }

    pub fn resume_first(&self, sim: &Sim) {
        let Some((rank, job)) = self.halted.borrow_mut().pop_first() else { return };
        sim.tell(self.me, "resumes", job.entity);
        self.run(sim, rank, job);
    }

    pub fn last_halted(&self) -> Option<Job> {
        self.halted.borrow().last().map(|(_, job)| job)
    }

    pub fn remove_last_halted(&self) {
        self.halted.borrow_mut().pop_last();
    }

    pub fn first_halted(&self, limit: usize) -> Vec<Job> {
        self.halted.borrow().items().take(limit).copied().collect()
    }
}
