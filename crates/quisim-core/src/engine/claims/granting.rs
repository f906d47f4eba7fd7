//! Whether a claim can be met, and who gets the units that come free.

use super::waiting::{Candidate, Claimer, Ticket, Waiting};
use super::{Books, Claim, Effect, Need, Share, Tenure};
use crate::base::value::sortable;
use crate::engine::{BlockId, Detail, Entity, Sim};

impl Books {
    /// Whether there is enough, if need be by halting jobs of a higher priority number.
    #[inline(always)]
    pub(super) fn has_enough(&self, need: Need, priority: f64) -> bool {
        let supply = &self.supplies[need.supply.index()];
        let lacking = need.amount as i64 - supply.free();
        need.amount == 0
            || !supply.is_shut()
                && (lacking <= 0 || supply.rules.is_preemptive && self.can_take(need.supply, lacking, priority))
    }

    /// Whether the jobs that give way to a priority use so many units.
    #[inline(never)]
    fn can_take(&self, supply: BlockId, mut units: i64, priority: f64) -> bool {
        self.victims(supply, Some(sortable(priority))).any(|victim| {
            units -= self.ledgers[victim.0 as usize].used(supply) as i64;
            units <= 0
        })
    }

    /// What the claim would get. Only one whose turn it is gets anything of a contested supply.
    #[inline(always)]
    fn meet(&self, claim: &Claim, is_its_turn: bool) -> Option<Share> {
        for &need in claim.needs.iter() {
            let may_use = is_its_turn || !self.supplies[need.supply.index()].is_contested || need.amount == 0;
            match (may_use && self.has_enough(need, claim.priority), claim.is_any) {
                (true, true) => return Some(Share::Only(need)),
                (false, false) => return None,
                _ => {}
            }
        }
        (!claim.is_any || claim.needs.is_empty()).then_some(Share::All)
    }

    /// Of the claims on the contested supplies, the best that can be met.
    #[inline(always)]
    fn best_claim(&self) -> Option<(Ticket, Share)> {
        let mut best: Option<(&Candidate, Share)> = None;
        for block in &self.contested {
            let supply = &self.supplies[block.index()];
            let outranks_a_job = |priority: u64| {
                supply.rules.is_preemptive && supply.jobs.last_key_value().is_some_and(|(job, _)| job.0 > priority)
            };
            for candidate @ (rank, ticket) in supply.candidates.iter() {
                if supply.free() <= 0 && !outranks_a_job(rank[0]) || best.is_some_and(|best| best.0 <= candidate) {
                    break;
                }
                let Waiting { claim, claimer, .. } = self.waiting.get(*ticket);
                let is_vain =
                    matches!(*claimer, Claimer::Offered(entity, _) if self.vain_grants.contains(&(entity, claim.at)));
                if !is_vain && let Some(share) = self.meet(claim, true) {
                    best = Some((candidate, share));
                    break;
                }
            }
        }
        best.map(|(candidate, share)| (candidate.1, share))
    }

    #[inline(always)]
    fn halt_excess(&mut self) {
        for index in 0..self.contested.len() {
            let block = self.contested[index];
            while self.supplies[block.index()].has_excess() {
                let Some(victim) = self.victims(block, None).next() else { break };
                self.take_from(victim, block);
            }
        }
    }

    /// Gives the pipe along which the granted entity is to be offered again, if it waits in a holder.
    #[inline(always)]
    fn grant(&mut self, ticket: Ticket, share: Share, now: f64) -> Option<u32> {
        let Waiting { claim, claimer, .. } = self.withdraw(ticket);
        match claimer {
            Claimer::Offered(entity, pipe) => {
                self.granting = Some((entity, claim.at));
                self.vain_grants.push((entity, claim.at));
                if self.has_listener {
                    self.effects.push_back(Effect::Granted(entity, Box::new(claim.narrowed(share))));
                }
                return Some(pipe);
            }
            Claimer::Halted(entity) => self.give_back_to(entity, &claim.narrowed(share)),
            Claimer::Repair(token) => self.grant_repair(token, &claim.narrowed(share), now),
        }
        None
    }

    #[inline(never)]
    fn grant_repair(&mut self, token: u32, met: &Claim, now: f64) {
        let mut holds = Vec::new();
        self.take(met, None, Tenure::Seized, Some(now - met.ready), |_, hold| holds.push(hold));
        self.effects.push_back(Effect::Repair(met.at, token, holds));
    }

    #[inline(always)]
    fn end_contest(&mut self) {
        while let Some(block) = self.contested.pop() {
            self.supply(block).is_contested = false;
        }
        self.vain_grants.clear();
    }
}

impl Sim {
    fn holder_before(&self, pipe: u32) -> BlockId {
        BlockId::new(self.graph.links[self.pipes[pipe as usize].link as usize].from.block)
    }

    /// What the claim of the entity on offer would get now. `None` if it cannot be met, or has to wait its turn.
    #[inline(always)]
    pub fn meet_claim(&self, entity: Entity, claim: &Claim) -> Option<Share> {
        let books = &mut *self.claims.books.borrow_mut();
        let granted_at = books.granting.filter(|&(granted, _)| granted == entity).map(|(_, at)| at);
        if granted_at.is_some_and(|at| at != claim.at) {
            self.note_if_cut_short(books, claim);
        }
        books.meet(claim, granted_at == Some(claim.at))
    }

    /// For a further claim of an entity that is on its way with a grant.
    #[inline(never)]
    fn note_if_cut_short(&self, books: &mut Books, claim: &Claim) {
        if claim.needs.iter().any(|need| books.supplies[need.supply.index()].is_contested) {
            books.cut_short.push(self.holder_before(self.claims.first_pipe.get()));
        }
    }

    /// Keeps the units of a claim from the blocks further along the same offer.
    pub fn reserving<T>(&self, met: &Claim, offer: impl FnOnce() -> T) -> T {
        let reserve = |change: fn(usize, usize) -> usize| {
            let books = &mut *self.claims.books.borrow_mut();
            for need in met.needs.iter() {
                let reserved = &mut books.supply(need.supply).reserved;
                *reserved = change(*reserved, need.amount);
            }
        };
        reserve(|reserved, amount| reserved + amount);
        let outcome = offer();
        reserve(|reserved, amount| reserved - amount);
        outcome
    }

    /// Notes what the entity gets if it moves; see [`Sim::redeem_claim`].
    #[inline(always)]
    pub fn promise(&self, entity: Entity, met: Claim) {
        let books = &mut *self.claims.books.borrow_mut();
        let promises = &mut books.ledger(entity).promises;
        if let Some(earlier) = promises.iter().position(|promise| promise.at == met.at) {
            promises.swap_remove(earlier);
        }
        promises.push(met);
    }

    /// Puts the claim of the entity on offer on the waiting list, until that entity moves.
    #[inline(always)]
    pub fn file_claim(&self, entity: Entity, claim: Claim, lacks_room: bool) {
        if !lacks_room && self.detail() == Detail::All {
            let needs = || self.name_needs(&claim.needs, claim.is_any);
            self.say(claim.at, || format!("has #{} wait for {}", self.entities.number(entity), needs()));
        }
        let books = &mut *self.claims.books.borrow_mut();
        let pipe = self.claims.first_pipe.get();
        let claimer = Claimer::Offered(entity, pipe);
        let ledger = books.ledger(entity);
        ledger.ready = Some(claim.ready);
        // Most refusals repeat the one before.
        let latest = ledger.tickets.last().copied().map(|ticket| books.waiting.get(ticket));
        if latest.is_some_and(|it| it.claimer == claimer && it.lacks_room == lacks_room && it.claim.is_same(&claim)) {
            return;
        }
        books.withdraw_superseded(entity, pipe, claim.at);
        books.file(Waiting { rank: claim.rank(self.entities.number(entity)), claim, claimer, lacks_room });
    }

    /// The Downtime's `start_repair` gets the token when the claim is granted, at the end of this event at the soonest.
    pub fn claim_for_repair(&self, token: u32, claim: Claim) {
        self.say(claim.at, || format!("claims {} for the repair", self.name_needs(&claim.needs, false)));
        self.with_books(|books| {
            let needs = claim.needs.clone();
            // A repair goes before the entities that became ready at the same instant.
            books.file(Waiting { rank: claim.rank(0), claim, claimer: Claimer::Repair(token), lacks_room: false });
            needs.iter().for_each(|need| books.note_gain(need.supply));
        });
    }

    /// One round of a contest, when nothing else moves. Tells of the holders that are to offer, the first one last.
    #[inline(never)]
    pub(in crate::engine) fn grant_next(&self, mut wake: impl FnMut(BlockId)) {
        let granted = self.with_books(
            #[inline(always)]
            |books| {
                books.granting = None;
                books.halt_excess();
                let Some((ticket, share)) = books.best_claim() else {
                    books.end_contest();
                    return None;
                };
                Some(books.grant(ticket, share, self.now()))
            },
        );
        match granted {
            Some(pipe) => pipe.into_iter().for_each(|pipe| wake(self.holder_before(pipe))),
            None => {
                let cut_short = &mut self.claims.books.borrow_mut().cut_short;
                while let Some(holder) = cut_short.pop() {
                    wake(holder);
                }
            }
        }
    }
}
