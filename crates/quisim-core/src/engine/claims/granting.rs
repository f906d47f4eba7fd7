//! Whether a claim can be met, and who gets the units that come free.

use super::waiting::{Claimer, Ticket, Waiting};
use super::{Books, Claim, Effect, Need, Tenure};
use crate::base::value::sortable;
use crate::engine::{BlockId, Entity, Sim};

impl Books {
    /// Whether there is enough, if need be by halting jobs of a higher priority number.
    #[inline(always)]
    pub(super) fn has_enough(&self, need: Need, priority: f64) -> bool {
        let supply = &self.supplies[need.supply.index()];
        let lacking = (need.amount as i64).saturating_sub(supply.free());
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

    /// The claim with just what it would get, from the supplies that `may_use` allows.
    fn meet(&self, claim: &Claim, may_use: impl Fn(BlockId) -> bool) -> Option<Claim> {
        let is_met = |need: &Need| (need.amount == 0 || may_use(need.supply)) && self.has_enough(*need, claim.priority);
        if claim.is_any && !claim.needs.is_empty() {
            claim.needs.iter().find(|need| is_met(need)).map(|&need| Claim { needs: [need].into(), ..*claim })
        } else {
            claim.needs.iter().all(is_met).then(|| claim.clone())
        }
    }

    /// Of the claims on the contested supplies, the best that can be met.
    fn best_claim(&self) -> Option<(Ticket, Claim)> {
        let best_of = |block: &BlockId| {
            let supply = &self.supplies[block.index()];
            let outranks_a_job = |priority: u64| {
                supply.rules.is_preemptive && supply.jobs.last_key_value().is_some_and(|(job, _)| job.0 > priority)
            };
            let mut hopefuls =
                supply.candidates.iter().take_while(|(rank, _)| supply.free() > 0 || outranks_a_job(rank[0]));
            hopefuls.find_map(|&(rank, ticket)| {
                let Waiting { claim, claimer, .. } = self.waiting.get(ticket);
                let is_vain =
                    matches!(*claimer, Claimer::Offered(entity, _) if self.vain_grants.contains(&(entity, claim.at)));
                Some((rank, ticket, self.meet(claim, |_| true).filter(|_| !is_vain)?))
            })
        };
        let best = self.contested.iter().filter_map(best_of).min_by_key(|(rank, ticket, _)| (*rank, *ticket));
        best.map(|(_, ticket, met)| (ticket, met))
    }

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
    fn grant(&mut self, ticket: Ticket, met: &Claim, now: f64) -> Option<u32> {
        match self.withdraw(ticket).claimer {
            Claimer::Offered(entity, pipe) => {
                self.granting = Some((entity, met.at));
                self.vain_grants.push((entity, met.at));
                self.effects.extend(self.has_listener.then(|| Effect::Granted(entity, Box::new(met.clone()))));
                return Some(pipe);
            }
            Claimer::Halted(entity) => self.give_back_to(entity, met),
            Claimer::Repair(token) => {
                let mut holds = Vec::new();
                self.take(met, None, Tenure::Seized, Some(now - met.ready), |_, hold| holds.push(hold));
                self.effects.push_back(Effect::Repair(met.at, token, holds));
            }
        }
        None
    }

    fn end_contest(&mut self) -> Vec<BlockId> {
        while let Some(block) = self.contested.pop() {
            self.supply(block).is_contested = false;
        }
        self.vain_grants.clear();
        std::mem::take(&mut self.cut_short)
    }
}

impl Sim {
    fn holder_before(&self, pipe: u32) -> BlockId {
        BlockId::new(self.graph.links[self.pipes[pipe as usize].link as usize].from.block)
    }

    /// What the claim of the entity on offer would get now. `None` if it cannot be met, or has to wait its turn.
    pub fn meet_claim(&self, entity: Entity, claim: &Claim) -> Option<Claim> {
        let books = &mut *self.claims.books.borrow_mut();
        let is_granted = books.granting == Some((entity, claim.at));
        let met = books.meet(claim, |supply| is_granted || !books.supplies[supply.index()].is_contested);
        let is_on_its_way = books.granting.is_some_and(|(granted, _)| granted == entity);
        let meets_a_contest = || claim.needs.iter().any(|need| books.supplies[need.supply.index()].is_contested);
        if is_on_its_way && !is_granted && meets_a_contest() {
            books.cut_short.push(self.holder_before(self.claims.first_pipe.get()));
        }
        met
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
    pub fn promise(&self, entity: Entity, met: Claim) {
        let books = &mut *self.claims.books.borrow_mut();
        let promises = &mut books.ledger(entity).promises;
        promises.retain(|promise| promise.at != met.at);
        promises.push(met);
    }

    /// Puts the claim of the entity on offer on the waiting list, until that entity moves.
    pub fn file_claim(&self, entity: Entity, claim: Claim, lacks_room: bool) {
        if !lacks_room {
            let needs = || self.name_needs(&claim.needs, claim.is_any);
            self.say(claim.at, || format!("has #{} wait for {}", self.entities.number(entity), needs()));
        }
        let books = &mut *self.claims.books.borrow_mut();
        let claimer = Claimer::Offered(entity, self.claims.first_pipe.get());
        books.ledger(entity).ready = Some(claim.ready);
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
    pub(in crate::engine) fn grant_next(&self, wake: impl FnMut(BlockId)) {
        let (pipe, cut_short) = self.with_books(|books| {
            books.granting = None;
            books.halt_excess();
            match books.best_claim() {
                Some((ticket, met)) => (books.grant(ticket, &met, self.now()), Vec::new()),
                None => (None, books.end_contest()),
            }
        });
        pipe.map(|pipe| self.holder_before(pipe)).into_iter().chain(cut_short.into_iter().rev()).for_each(wake);
    }
}
