//! The one list of waiting claims: those of Seize, of `uses`, of halted jobs and of repairs.

use std::collections::{BTreeSet, HashMap};

use super::{Books, Claim, Needs};
use crate::base::value::sortable;
use crate::engine::{BlockId, Entity};

/// A claim's priority, since when it has been ready, and its entity's number. The lowest goes first.
pub(super) type Rank = [u64; 3];

/// A claim's place in the list.
pub(super) type Ticket = u32;

pub(super) type Candidate = (Rank, Ticket);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Claimer {
    /// An entity that was offered along this pipe.
    Offered(Entity, u32),
    /// A job that wants back what was taken from it.
    Halted(Entity),
    /// With the Downtime's token for it.
    Repair(u32),
}

impl Claimer {
    fn entity(self) -> Option<Entity> {
        match self {
            Self::Offered(entity, _) | Self::Halted(entity) => Some(entity),
            Self::Repair(_) => None,
        }
    }
}

#[derive(Clone)]
pub(super) struct Waiting {
    pub claim: Claim,
    pub claimer: Claimer,
    pub rank: Rank,
    /// Units alone would not help it. Whatever makes room has its entity offered again.
    pub lacks_room: bool,
}

impl Claim {
    #[inline(always)]
    pub(super) fn rank(&self, number: u64) -> Rank {
        [sortable(self.priority), sortable(self.ready), number]
    }
}

#[derive(Clone, Default)]
pub(super) struct WaitingList {
    entries: Vec<Option<Waiting>>,
    vacant: Vec<Ticket>,
    /// By pipe: the entity that last claimed along it. Only that one can still be its holder's first.
    last_offered: Vec<Option<Entity>>,
    /// The claims of halted jobs and of repairs, by their needs. There can be very many, and none can be met unless the
    /// first of its kind can, so only that one is a candidate.
    alike: HashMap<Needs, BTreeSet<Candidate>>,
}

impl WaitingList {
    pub fn new(pipes: usize) -> Self {
        Self { last_offered: vec![None; pipes], ..Self::default() }
    }

    #[inline(always)]
    pub fn get(&self, ticket: Ticket) -> &Waiting {
        self.entries[ticket as usize].as_ref().expect("a ticket is dropped with its claim")
    }

    #[cfg(test)]
    pub fn all(&self) -> impl Iterator<Item = &Waiting> {
        self.entries.iter().flatten()
    }

    /// Gives the candidate that a new claim of a halted job or a repair puts out, and the one that it puts in.
    #[inline(never)]
    fn line_up(&mut self, needs: &Needs, entry: Candidate) -> [Option<Candidate>; 2] {
        let alike = self.alike.entry(needs.clone()).or_default();
        let first = alike.first().copied();
        alike.insert(entry);
        if first.is_some_and(|first| first < entry) { [None, None] } else { [first, Some(entry)] }
    }

    /// Gives the candidate that stands for a withdrawn claim's kind from now on.
    #[inline(never)]
    fn step_out(&mut self, needs: &Needs, entry: Candidate) -> Option<Candidate> {
        let alike = self.alike.get_mut(needs)?;
        alike.remove(&entry);
        let first = alike.first().copied();
        if first.is_none() {
            self.alike.remove(needs);
        }
        first
    }
}

/// Sorted, with the best first. It has at most one claim for each pipe and for each kind, so a plain list is quickest.
#[derive(Clone, Default)]
pub(super) struct Candidates(Vec<Candidate>);

impl Candidates {
    pub fn iter(&self) -> impl Iterator<Item = &Candidate> {
        self.0.iter()
    }

    #[inline(always)]
    fn add(&mut self, entry: Candidate) {
        if self.0.last().is_none_or(|worst| *worst < entry) {
            self.0.push(entry);
        } else if let Err(place) = self.0.binary_search(&entry) {
            self.0.insert(place, entry);
        }
    }

    #[inline(always)]
    fn remove(&mut self, ticket: Ticket) {
        if self.0.pop_if(|worst| worst.1 == ticket).is_none()
            && let Some(place) = self.0.iter().position(|other| other.1 == ticket)
        {
            self.0.remove(place);
        }
    }
}

impl Books {
    /// Withdraws what a new claim along a pipe takes the place of.
    #[inline(always)]
    pub(super) fn withdraw_superseded(&mut self, entity: Entity, pipe: u32, at: BlockId) {
        self.withdraw_those(entity, move |it| it.claimer == Claimer::Offered(entity, pipe) && it.claim.at == at);
        if let Some(earlier) = self.waiting.last_offered[pipe as usize].replace(entity).filter(|it| *it != entity) {
            self.withdraw_those(earlier, move |it| it.claimer == Claimer::Offered(earlier, pipe));
        }
    }

    #[inline(always)]
    pub(super) fn file(&mut self, waiting: Waiting) {
        let ticket = self.waiting.vacant.pop().unwrap_or_else(|| {
            self.waiting.entries.push(None);
            self.waiting.entries.len() as Ticket - 1
        });
        let entry = (waiting.rank, ticket);
        let [outranked, candidate] = match waiting.claimer {
            Claimer::Offered(..) => [None, (!waiting.lacks_room).then_some(entry)],
            _ => self.waiting.line_up(&waiting.claim.needs, entry),
        };
        for need in waiting.claim.needs.iter() {
            let supply = self.supply(need.supply);
            supply.claimers += 1;
            supply.halted += usize::from(matches!(waiting.claimer, Claimer::Halted(_)));
            if let Some(outranked) = outranked {
                supply.candidates.remove(outranked.1);
            }
            if let Some(candidate) = candidate {
                supply.candidates.add(candidate);
            }
        }
        if let Some(entity) = waiting.claimer.entity() {
            self.ledger(entity).tickets.push(ticket);
        }
        self.waiting.entries[ticket as usize] = Some(waiting);
    }

    #[inline(always)]
    pub(super) fn withdraw(&mut self, ticket: Ticket) -> Waiting {
        let waiting = self.waiting.entries[ticket as usize].take().expect("a claim is withdrawn once");
        self.waiting.vacant.push(ticket);
        for need in waiting.claim.needs.iter() {
            let supply = self.supply(need.supply);
            supply.claimers -= 1;
            supply.halted -= usize::from(matches!(waiting.claimer, Claimer::Halted(_)));
            supply.candidates.remove(ticket);
        }
        if !matches!(waiting.claimer, Claimer::Offered(..))
            && let Some(successor) = self.waiting.step_out(&waiting.claim.needs, (waiting.rank, ticket))
        {
            waiting.claim.needs.iter().for_each(|need| self.supply(need.supply).candidates.add(successor));
        }
        if let Some(entity) = waiting.claimer.entity() {
            let tickets = &mut self.ledger(entity).tickets;
            if tickets.pop_if(|last| *last == ticket).is_none() {
                tickets.retain(|&other| other != ticket);
            }
        }
        waiting
    }

    pub(super) fn claims_of(&self, entity: Entity) -> impl Iterator<Item = (Ticket, &Waiting)> {
        let tickets = self.ledgers.get(entity.0 as usize).into_iter().flat_map(|ledger| &ledger.tickets);
        tickets.map(|&ticket| (ticket, self.waiting.get(ticket)))
    }

    #[inline(always)]
    pub(super) fn withdraw_those(&mut self, entity: Entity, is_meant: impl Fn(&Waiting) -> bool) {
        if !self.ledger(entity).tickets.is_empty() {
            self.withdraw_each(entity, is_meant);
        }
    }

    #[inline(never)]
    fn withdraw_each(&mut self, entity: Entity, is_meant: impl Fn(&Waiting) -> bool) {
        let mut place = 0;
        while let Some(&ticket) = self.ledgers[entity.0 as usize].tickets.get(place) {
            if is_meant(self.waiting.get(ticket)) {
                self.withdraw(ticket);
            } else {
                place += 1;
            }
        }
    }
}
