//! How a Perform halts its jobs and lets them go on: for a newcomer, a lower capacity, a lost Resource or a failure.

use super::Perform;
use super::jobs::Jobs;
use crate::base::value::Value;
use crate::engine::{Entity, Name, Next, Server, Sim, Supplier, Worker};

#[derive(Clone, Copy, Default)]
pub(super) struct Admission {
    /// Known early if it was needed to rank the newcomer.
    duration: Option<f64>,
    preempts: bool,
}

impl Perform {
    pub(super) fn may_preempt(&self, sim: &Sim) -> bool {
        self.is_preemptive && self.load.get() > self.idle.get() && self.capacity.get(sim) > 0
    }

    /// Whether there is a place for the entity, if need be that of a job which it outranks.
    pub(super) fn finds_place(&self, sim: &Sim, entity: Entity) -> bool {
        let has_room = self.has_room(sim);
        let Some(jobs) = self.jobs.as_deref().filter(|_| has_room && self.is_preemptive || self.may_preempt(sim))
        else {
            return has_room;
        };
        let duration = jobs.ranks_by_work.then(|| self.early_duration(sim, entity));
        let finds_place = has_room || jobs.is_outranked_by(sim, entity, duration.unwrap_or(0.0));
        if finds_place {
            self.admission.set(Admission { duration, preempts: !has_room });
        }
        finds_place
    }

    /// The duration is read at the first offer and stays with the entity until it moves.
    fn early_duration(&self, sim: &Sim, entity: Entity) -> f64 {
        if let Some((_, duration)) = sim.entities.kept(entity, self.me) {
            return duration.raw();
        }
        let duration = self.read_duration(sim, entity);
        sim.entities.keep(entity, self.me, 0, Value::plain(duration));
        duration
    }

    #[inline(never)]
    pub(super) fn start_ranked(&self, sim: &Sim, jobs: &Jobs, entity: Entity) -> Next {
        // Only an offer that had to ask leaves an admission behind, and it may have been one that came to nothing.
        let admission =
            Some(self.admission.take()).filter(|_| self.load.get() >= self.door.get().0).unwrap_or_default();
        if let Some(staffing) = &jobs.staffing {
            // A job that loses a Resource to the newcomer would keep its place, so the place is taken first.
            if admission.preempts {
                jobs.halt_last(sim);
            }
            staffing.equip(sim, entity);
        }
        let duration = admission.duration.unwrap_or_else(|| self.read_duration(sim, entity));
        if admission.preempts && jobs.staffing.is_none() {
            jobs.halt_last(sim);
        }
        jobs.start(sim, entity, duration);
        sim.entities.set(entity, Name::LAST_DURATION, Value::plain(duration));
        self.count_idle(sim);
        self.set_load(sim, self.load.get() + 1);
        let interrupted = jobs.halted() + jobs.stopped();
        let has_leavers = self.idle.get() > interrupted || interrupted > 0 && self.evict.is_piped();
        if has_leavers || self.halts_excess { Next::Offer } else { Next::Nothing }
    }

    /// Halts and resumes until the jobs fit the capacity, then offers the last halted one at E.
    pub(super) fn balance(&self, sim: &Sim, jobs: &Jobs) {
        let places = self.capacity.get(sim);
        while self.halts_excess && jobs.running() > places.saturating_sub(jobs.stopped()) {
            jobs.halt_last(sim);
        }
        while jobs.halted() > 0 && self.load.get() - jobs.halted() < places && jobs.has_working_place(sim) {
            jobs.resume_first(sim);
        }
        self.count_idle(sim);
        sim.touch(self.me);
        let Some(job) = self.evict.is_piped().then(|| jobs.next_to_evict(sim)).flatten() else { return };
        let offer = || sim.offer(self.evict, job.entity);
        if let Some(way) = sim.with_tentative(job.entity, self.remaining, Value::plain(job.time), offer) {
            jobs.evict(sim, job.entity);
            self.count_idle(sim);
            self.release(sim, job.entity, way);
        }
    }
}

impl Worker for Perform {
    fn halt(&self, sim: &Sim, entity: Entity) {
        self.jobs.iter().for_each(|jobs| jobs.stop(sim, entity));
        self.count_idle(sim);
        sim.touch(self.me);
        if self.evict.is_piped() {
            sim.wake(self.me);
        }
    }

    fn go_on(&self, sim: &Sim, entity: Entity) {
        self.jobs.iter().for_each(|jobs| jobs.go_on(sim, entity));
        self.count_idle(sim);
        if self.evict.is_piped() {
            sim.wake(self.me);
        }
        if self.is_preemptive {
            sim.may_have_opened(self.me);
        }
        sim.touch(self.me);
    }
}

impl Supplier for Perform {
    fn supply_changed(&self, sim: &Sim, _: Option<f64>) {
        self.publish(sim);
        sim.touch(self.me);
        let is_mended = self.places_down.replace(self.occupancy(sim).down) > self.places_down.get();
        if is_mended {
            sim.wake(self.me);
            sim.may_have_opened(self.me);
        }
    }
}
