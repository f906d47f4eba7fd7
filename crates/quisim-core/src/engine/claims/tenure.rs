//! What an entity holds, from taking units to giving them back.

use std::collections::BTreeMap;
use std::hint::cold_path;

use super::inspect::Transfer;
use super::waiting::{Claimer, Ticket, Waiting};
use super::{Books, Claim, Effect, Need, Needs, Usage};
use crate::base::value::sortable;
use crate::engine::{BlockId, Entity, Sim};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tenure {
    /// Until a Release, or the end of a repair. It is never taken away.
    Seized,
    /// Until the job is finished.
    Job,
    /// A Perform's own place, until the job has left it.
    Place,
}

/// Some units of one supply; exactly one if it names its unit.
#[derive(Clone, Copy)]
pub(crate) struct Hold {
    pub(super) supply: BlockId,
    pub(super) amount: usize,
    pub(super) unit: Option<u32>,
    pub(super) tenure: Tenure,
}

#[derive(Clone, Copy)]
pub(super) struct Job {
    pub at: BlockId,
    priority: f64,
    ready: f64,
    /// That of its entity.
    number: u64,
    /// Counts up with every job.
    start: u64,
    /// How many Resources have been taken from it.
    losses: u32,
    /// How many failed units it is on.
    pub failures: u32,
}

impl Job {
    /// Its key among the jobs of a supply.
    fn order(self) -> (u64, u64) {
        (sortable(self.priority), self.start)
    }

    pub fn is_stopped(self) -> bool {
        self.losses + self.failures > 0
    }
}

#[derive(Clone, Default)]
pub(super) struct Ledger {
    /// When it last moved or finished a job. `None` while it is where it was created.
    pub ready: Option<f64>,
    /// All that it has seized of a supply is one hold, so that this list stays short however often it seizes.
    pub holds: Vec<Hold>,
    /// By supply: the units of such a hold, where they are told apart.
    pub seized_units: BTreeMap<usize, Vec<u32>>,
    pub tickets: Vec<Ticket>,
    pub promises: Vec<Claim>,
    pub job: Option<Job>,
}

impl Ledger {
    /// How many units of a supply its job uses.
    pub fn used(&self, supply: BlockId) -> usize {
        self.holds.iter().filter(|it| it.supply == supply && it.tenure == Tenure::Job).map(|it| it.amount).sum()
    }

    #[inline(always)]
    fn add(&mut self, hold: Hold) {
        if hold.tenure == Tenure::Seized { self.add_seized(hold) } else { self.holds.push(hold) }
    }

    #[inline(never)]
    fn add_seized(&mut self, hold: Hold) {
        if let Some(unit) = hold.unit {
            self.seized_units.entry(hold.supply.index()).or_default().push(unit);
        }
        match self.holds.iter_mut().find(|it| it.supply == hold.supply && it.tenure == Tenure::Seized) {
            Some(earlier) => earlier.amount += hold.amount,
            None => self.holds.push(Hold { unit: None, ..hold }),
        }
    }
}

impl Books {
    /// The jobs that can be halted for a supply's units, in that order. `outranked_by` is a sortable priority.
    pub(super) fn victims(&self, supply: BlockId, outranked_by: Option<u64>) -> impl Iterator<Item = Entity> {
        let jobs = self.supplies[supply.index()].jobs.iter().rev();
        let jobs = jobs.take_while(move |(order, _)| Some(order.0) > outranked_by).map(|(_, &entity)| entity);
        jobs.filter(|entity| self.ledgers[entity.0 as usize].job.is_some_and(|job| job.failures == 0))
    }

    /// Takes the units of a claim that is met, halting jobs for them if need be.
    #[inline(always)]
    pub(super) fn take(
        &mut self,
        met: &Claim,
        tenant: Option<Entity>,
        tenure: Tenure,
        wait: Option<f64>,
        mut keep: impl FnMut(&mut Self, Hold),
    ) {
        for &Need { supply, amount } in met.needs.iter().filter(|need| need.amount > 0) {
            if self.supply(supply).rules.is_preemptive {
                self.make_room(Need { supply, amount }, met.priority);
            }
            self.supply(supply).held += amount;
            self.note_transfer(tenure, Transfer { units: Need { supply, amount }, tenant, is_taken: true });
            if self.supply(supply).downtimes.is_empty() {
                keep(self, Hold { supply, amount, unit: None, tenure });
            } else {
                cold_path();
                let usage = if tenure == Tenure::Seized { Usage::Seized } else { Usage::Stopped };
                for _ in 0..amount {
                    let unit = self.supply(supply).lowest_idle_unit();
                    self.use_unit(supply, unit, (usage, tenant), false);
                    keep(self, Hold { supply, amount: 1, unit: Some(unit), tenure });
                }
            }
            self.note_change(supply, wait);
        }
    }

    #[inline(never)]
    fn make_room(&mut self, Need { supply, amount }: Need, priority: f64) {
        while self.supply(supply).free() < amount as i64 {
            // The move itself may have brought a unit down under the job that was to give way.
            let promised = || self.supplies[supply.index()].jobs.values().next_back().copied();
            let Some(victim) = self.victims(supply, Some(sortable(priority))).next().or_else(promised) else { break };
            self.take_from(victim, supply);
        }
    }

    #[inline(always)]
    fn take_for(&mut self, entity: Entity, met: &Claim, tenure: Tenure, wait: Option<f64>) {
        self.take(
            met,
            Some(entity),
            tenure,
            wait,
            #[inline(always)]
            |books, hold| books.ledger(entity).add(hold),
        );
        for need in met.needs.iter().filter(|need| tenure == Tenure::Job && need.amount > 0) {
            if self.supply(need.supply).rules.can_halt()
                && let Some(job) = self.ledger(entity).job
            {
                self.supply(need.supply).jobs.insert(job.order(), entity);
            }
        }
    }

    #[inline(always)]
    pub(super) fn free(&mut self, hold: Hold, tenant: Option<Entity>, has_served: bool) {
        let units = Need { supply: hold.supply, amount: hold.amount };
        self.note_transfer(hold.tenure, Transfer { units, tenant, is_taken: false });
        self.supply(hold.supply).held -= hold.amount;
        if let Some(unit) = hold.unit {
            cold_path();
            self.use_unit(hold.supply, unit, (Usage::Free, None), has_served);
        }
        self.note_gain(hold.supply);
    }

    #[inline(always)]
    fn free_those(&mut self, entity: Entity, has_served: bool, is_meant: impl Fn(&Hold) -> bool) {
        let mut kept = 0;
        for place in 0..self.ledger(entity).holds.len() {
            let holds = &mut self.ledgers[entity.0 as usize].holds;
            let hold = holds[place];
            if is_meant(&hold) {
                self.give_up(entity, hold, has_served);
            } else {
                holds[kept] = hold;
                kept += 1;
            }
        }
        self.ledgers[entity.0 as usize].holds.truncate(kept);
    }

    /// Frees a hold that is being struck from the entity's ledger.
    #[inline(always)]
    fn give_up(&mut self, entity: Entity, hold: Hold, has_served: bool) {
        let (supply, ledger) = (&mut self.supplies[hold.supply.index()], &mut self.ledgers[entity.0 as usize]);
        match hold.tenure {
            Tenure::Job
                if supply.rules.can_halt()
                    && let Some(job) = ledger.job =>
            {
                supply.jobs.remove(&job.order());
            }
            Tenure::Seized
                if !ledger.seized_units.is_empty()
                    && let Some(units) = ledger.seized_units.remove(&hold.supply.index()) =>
            {
                return self.free_units(entity, hold, &units, has_served);
            }
            _ => {}
        }
        self.free(hold, Some(entity), has_served);
    }

    #[inline(never)]
    fn free_units(&mut self, entity: Entity, hold: Hold, units: &[u32], has_served: bool) {
        for &unit in units {
            self.free(Hold { amount: 1, unit: Some(unit), ..hold }, Some(entity), has_served);
        }
    }

    /// Halts a job, takes one Resource from it, and has it claim that again at its first rank.
    #[inline(never)]
    pub(super) fn take_from(&mut self, victim: Entity, supply: BlockId) {
        let ledger = self.ledger(victim);
        let needs = [Need { supply, amount: ledger.used(supply) }].into();
        let job = ledger.job.as_mut().expect("only jobs are halted");
        job.losses += 1;
        let Job { at, priority, ready, number, .. } = *job;
        let claim = Claim { at, needs, is_any: false, priority, ready };
        let rank = claim.rank(number);
        self.effects.push_back(Effect::Halt(at, victim));
        self.file(Waiting { claim, claimer: Claimer::Halted(victim), rank, lacks_room: false });
        self.free_those(victim, false, |hold| hold.supply == supply && hold.tenure == Tenure::Job);
    }

    #[inline(never)]
    pub(super) fn give_back_to(&mut self, entity: Entity, met: &Claim) {
        self.take_for(entity, met, Tenure::Job, None);
        self.relieve(entity, |job| job.losses -= 1);
    }

    /// Takes away one of the things that stop a job.
    pub(super) fn relieve(&mut self, entity: Entity, relief: impl FnOnce(&mut Job)) {
        let job = self.ledger(entity).job.as_mut().expect("a stopped job stays where it is");
        relief(job);
        let (at, is_stopped) = (job.at, job.is_stopped());
        self.effects.push_back(if is_stopped { Effect::Halt(at, entity) } else { Effect::GoOn(at, entity) });
    }

    fn set_usage(&mut self, entity: Entity, usage: Usage, has_served: bool) {
        for index in 0..self.ledger(entity).holds.len() {
            if let Hold { supply, unit: Some(unit), .. } = self.ledger(entity).holds[index] {
                self.use_unit(supply, unit, (usage, Some(entity)), has_served);
            }
        }
    }
}

impl Sim {
    #[inline(always)]
    pub fn ready_since(&self, entity: Entity) -> f64 {
        let ready = self.claims.books.borrow_mut().ledger(entity).ready;
        ready.unwrap_or_else(|| self.entities.created(entity))
    }

    /// Says that an entity has become ready to go on without having moved, which ranks its claims.
    #[inline]
    pub fn mark_ready(&self, entity: Entity) {
        self.mark_ready_since(entity, self.now());
    }

    #[inline(always)]
    pub fn mark_ready_since(&self, entity: Entity, time: f64) {
        if self.claims.are_used {
            self.claims.books.borrow_mut().ledger(entity).ready = Some(time);
        }
    }

    /// An entity has moved, so it waits for nothing any more.
    #[inline(never)]
    pub(in crate::engine) fn withdraw_claims(&self, entity: Entity) {
        let books = &mut *self.claims.books.borrow_mut();
        books.withdraw_those(entity, |_| true);
        books.ledger(entity).ready = Some(self.now());
        books.vain_grants.clear();
        books.granting.take_if(|(granted, _)| *granted == entity);
    }

    /// An entity leaves the model with all that is packed in it, and they give back what they hold.
    #[inline(never)]
    pub(in crate::engine) fn close_ledgers(&self, entity: Entity) {
        self.with_books(|books| {
            let (mut outermost, mut packed) = (Some(entity), Vec::new());
            while let Some(entity) = outermost.take().or_else(|| packed.pop()) {
                self.entities.for_each_inside(entity, |inner| packed.push(inner));
                books.withdraw_those(entity, |_| true);
                books.free_those(entity, true, |_| true);
                let ledger = books.ledger(entity);
                ledger.promises.clear();
                (ledger.ready, ledger.job) = (None, None);
            }
        });
    }

    /// Gives a moving entity what a block has promised it, and tells the first supply of that.
    #[inline(always)]
    pub fn redeem_claim(&self, entity: Entity, at: BlockId, tenure: Tenure) -> Option<BlockId> {
        self.with_books(
            #[inline(always)]
            |books| {
                books.jobs_started += 1;
                let start = books.jobs_started;
                let ledger = books.ledger(entity);
                let met = match ledger.promises.iter().position(|it| it.at == at) {
                    Some(index) => ledger.promises.swap_remove(index),
                    None => Claim { at, needs: Needs::default(), is_any: false, priority: 0.0, ready: self.now() },
                };
                if tenure == Tenure::Job {
                    let (priority, ready, number) = (met.priority, met.ready, self.entities.number(entity));
                    ledger.job = Some(Job { at, priority, ready, number, start, losses: 0, failures: 0 });
                }
                books.take_for(entity, &met, tenure, Some(self.now() - met.ready));
                for need in met.needs.iter().filter(|need| tenure == Tenure::Job && need.amount > 0) {
                    // The move itself has brought the supply down, so the job starts by waiting for it.
                    if books.supply(need.supply).shutdowns > 0 {
                        books.take_from(entity, need.supply);
                    }
                }
                met.needs.first().map(|need| need.supply)
            },
        )
    }

    /// Frees what an entity has seized of the supplies that are meant.
    pub fn release(&self, entity: Entity, is_meant: impl Fn(BlockId) -> bool) {
        let is_released = |hold: &Hold| hold.tenure == Tenure::Seized && is_meant(hold.supply);
        self.with_books(|books| books.free_those(entity, true, is_released));
    }

    /// Puts a job on the lowest free place of a Perform whose places can fail.
    pub fn take_place(&self, entity: Entity, perform: BlockId) {
        let needs = [Need { supply: perform, amount: 1 }].into();
        let place = Claim { at: perform, needs, is_any: false, priority: 0.0, ready: self.now() };
        self.with_books(|books| books.take_for(entity, &place, Tenure::Place, None));
    }

    pub fn give_up_place(&self, entity: Entity) {
        self.with_books(|books| books.free_those(entity, false, |hold| hold.tenure == Tenure::Place));
    }

    pub fn set_job_running(&self, entity: Entity, is_running: bool) {
        self.with_books(|books| {
            books.set_usage(entity, if is_running { Usage::Working } else { Usage::Stopped }, false)
        });
    }

    /// Whether the job lacks a Resource, or is on a failed unit.
    pub fn is_job_stopped(&self, entity: Entity) -> bool {
        self.claims.books.borrow_mut().ledger(entity).job.is_some_and(Job::is_stopped)
    }

    /// Such a job stays where it is, even if E is piped.
    pub fn is_on_failed_unit(&self, entity: Entity) -> bool {
        self.claims.books.borrow_mut().ledger(entity).job.is_some_and(|job| job.failures > 0)
    }

    /// Frees what the job uses. It keeps its place until [`Sim::end_job`].
    pub fn finish_job(&self, entity: Entity) {
        self.with_books(|books| {
            books.free_those(entity, true, |hold| hold.tenure == Tenure::Job);
            books.set_usage(entity, Usage::Done, true);
        });
    }

    /// Both of them in one, for a job that nothing can halt and that has no place to keep.
    #[inline(never)]
    pub fn finish_and_end_job(&self, entity: Entity) {
        self.with_books(|books| {
            books.free_those(entity, true, |hold| hold.tenure == Tenure::Job);
            books.ledger(entity).job = None;
        });
    }

    /// The job leaves its Perform, finished or not.
    pub fn end_job(&self, entity: Entity) {
        self.with_books(|books| {
            books.withdraw_those(entity, |waiting| waiting.claimer == Claimer::Halted(entity));
            books.free_those(entity, false, |hold| hold.tenure != Tenure::Seized);
            books.ledger(entity).job = None;
        });
    }
}
