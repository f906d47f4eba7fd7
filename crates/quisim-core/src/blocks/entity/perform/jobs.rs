//! The jobs of a Perform that can interrupt them, in the order of their rank.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use super::staffing::Staffing;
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
    /// Those that have lost their place.
    halted: RefCell<Ranked<Job>>,
    /// Those that keep their place, but lack a Resource or are on a failed unit, by their turn.
    stopped: RefCell<BTreeMap<u64, (Rank, Job)>>,
    pub staffing: Option<Staffing>,
    turn: Cell<u64>,
}

impl Jobs {
    pub fn new(parts: &Parts, staffing: Option<Staffing>) -> Self {
        Self {
            me: parts.me,
            ranking: Ranking::new(parts),
            ranks_by_work: &*parts.block.text("criterion") == "remainingDuration",
            running: RefCell::default(),
            halted: RefCell::default(),
            stopped: RefCell::default(),
            staffing,
            turn: Cell::new(0),
        }
    }

    pub fn reset(&self) {
        self.running.borrow_mut().clear();
        self.halted.borrow_mut().clear();
        self.stopped.borrow_mut().clear();
    }

    #[inline(always)]
    pub fn running(&self) -> usize {
        self.running.borrow().len()
    }

    #[inline(always)]
    pub fn halted(&self) -> usize {
        self.halted.borrow().len()
    }

    #[inline(always)]
    pub fn stopped(&self) -> usize {
        self.stopped.borrow().len()
    }

    #[inline(always)]
    pub fn has_working_place(&self, sim: &Sim) -> bool {
        self.staffing.as_ref().is_none_or(|staffing| staffing.has_working_place(sim))
    }

    /// Running jobs that are ranked by their work left go by their ends, which keep their order as time passes.
    #[inline(always)]
    fn rerank(&self, rank: Rank, time: f64) -> Rank {
        if self.ranks_by_work { self.ranking.rank_number(time, rank.1) } else { rank }
    }

    #[inline(always)]
    fn newcomer_rank(&self, sim: &Sim, entity: Entity) -> Rank {
        let turn = self.turn.get() + 1;
        if self.ranks_by_work { (0, turn) } else { self.ranking.rank(sim, entity, turn) }
    }

    pub fn start(&self, sim: &Sim, entity: Entity, duration: f64) {
        let rank = self.newcomer_rank(sim, entity);
        self.turn.set(self.turn.get() + 1);
        if !self.has_working_place(sim) {
            // The place that it has won was only waiting for its job to go, and is down now.
            sim.entities.set_berth(entity, Berth { rank, overdue: 0 });
            return self.halted.borrow_mut().insert(self.rerank(rank, duration), Job { entity, time: duration });
        }
        self.staffing.iter().for_each(|staffing| staffing.seat(sim, entity));
        self.run(sim, rank, Job { entity, time: duration });
    }

    fn run(&self, sim: &Sim, rank: Rank, Job { entity, time: work }: Job) {
        let ends = sim.now() + work;
        let rank = self.rerank(rank, ends);
        sim.entities.set_berth(entity, Berth { rank, overdue: 0 });
        if self.staffing.is_some() && sim.is_job_stopped(entity) {
            self.stopped.borrow_mut().insert(rank.1, (rank, Job { entity, time: work }));
            return;
        }
        self.running.borrow_mut().insert(rank, Job { entity, time: ends });
        sim.start_timer(self.me, work, entity);
        if self.staffing.is_some() {
            sim.set_job_running(entity, true);
        }
    }

    pub fn finish(&self, sim: &Sim, entity: Entity) {
        self.running.borrow_mut().remove(sim.entities.berth(entity).rank);
        if self.staffing.is_some() {
            sim.finish_job(entity);
        }
    }

    /// The job is about to move out, finished or not.
    pub fn end(&self, sim: &Sim, entity: Entity) {
        if self.staffing.is_some() {
            sim.end_job(entity);
        }
    }

    /// Halts a job in its place, unless it is not running.
    pub fn stop(&self, sim: &Sim, entity: Entity) {
        let rank = sim.entities.berth(entity).rank;
        let Some(job) = self.running.borrow().get(rank).filter(|job| job.entity == entity) else { return };
        self.running.borrow_mut().remove(rank);
        self.stopped.borrow_mut().insert(rank.1, (rank, Job { time: job.time - sim.now(), ..job }));
        self.interrupt(sim, entity);
    }

    /// Undoes [`Jobs::stop`], unless the job has no place.
    pub fn go_on(&self, sim: &Sim, entity: Entity) {
        let Some((rank, job)) = self.stopped.borrow_mut().remove(&sim.entities.berth(entity).rank.1) else { return };
        sim.tell(self.me, "resumes", entity);
        self.run(sim, rank, job);
    }

    fn interrupt(&self, sim: &Sim, entity: Entity) {
        sim.cancel_timer(entity);
        sim.tell(self.me, "halts", entity);
        if self.staffing.is_some() {
            sim.set_job_running(entity, false);
        }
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
        self.halted.borrow_mut().insert(self.rerank(rank, work), Job { time: work, ..job });
        self.interrupt(sim, job.entity);
        if self.staffing.is_some() {
            sim.give_up_place(job.entity);
        }
    }

    pub fn resume_first(&self, sim: &Sim) {
        let Some((rank, job)) = self.halted.borrow_mut().pop_first() else { return };
        sim.tell(self.me, "resumes", job.entity);
        self.staffing.iter().for_each(|staffing| staffing.seat(sim, job.entity));
        self.run(sim, rank, job);
    }

    /// The interrupted job that would leave by E. One on a failed unit never does.
    pub fn next_to_evict(&self, sim: &Sim) -> Option<Job> {
        let may_leave = |job: &Job| self.staffing.is_none() || !sim.is_on_failed_unit(job.entity);
        let stopped = || self.stopped.borrow().values().rev().map(|&(_, job)| job).find(may_leave);
        self.halted.borrow().last().map(|(_, job)| job).filter(may_leave).or_else(stopped)
    }

    pub fn evict(&self, sim: &Sim, entity: Entity) {
        if self.stopped.borrow_mut().remove(&sim.entities.berth(entity).rank.1).is_none() {
            self.halted.borrow_mut().pop_last();
        }
        self.end(sim, entity);
    }

    /// Those that keep their place come first.
    pub fn first_interrupted(&self, limit: usize) -> Vec<Job> {
        let (stopped, halted) = (self.stopped.borrow(), self.halted.borrow());
        stopped.values().map(|(_, job)| job).chain(halted.items()).take(limit).copied().collect()
    }
}
