//! The one list of waiting claims: those of Seize, of `uses`, of halted jobs and of repairs.

use std::collections::{BTreeSet, HashMap};

use super::{Books, Claim, Needs};
use crate::base::value::sortable;
use crate::engine::Entity;

/// A claim's priority, since when it has been ready, and its entity's number. The lowest goes first.
pub(super) type Rank = [u64; 3];

/// A claim's place in the list.
pub(super) type Ticket = u32;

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
    alike: HashMap<Needs, BTreeSet<(Rank, Ticket)>>,
}

impl WaitingList {
    pub fn new(pipes: usize) -> Self {
        Self { last_offered: vec![None; pipes], ..Self::default() }
    }

    pub fn get(&self, ticket: Ticket) -> &Waiting {
        self.entries[ticket as usize].as_ref().expect("a ticket is dropped with its claim")
    }

    #[cfg(test)]
    pub fn all(&self) -> impl Iterator<Item = &Waiting> {
        self.entries.iter().flatten()
    }

    /// Gives the candidate that a new claim puts out, and the one that it puts in.
    fn line_up(&mut self, waiting: &Waiting, ticket: Ticket) -> [Option<(Rank, Ticket)>; 2] {
        let entry = (waiting.rank, ticket);
        if let Claimer::Offered(..) = waiting.claimer {
            return [None, (!waiting.lacks_room).then_some(entry)];
        }
        let alike = self.alike.entry(waiting.claim.needs.clone()).or_default();
        let first = alike.first().copied();
        alike.insert(entry);
        if first.is_some_and(|first| first < entry) { [None, None] } else { [first, Some(entry)] }
    }

    /// Gives the candidate that stands for a withdrawn claim's kind from now on.
    fn step_out(&mut self, waiting: &Waiting, ticket: Ticket) -> Option<(Rank, Ticket)> {
        if let Claimer::Offered(..) = waiting.claimer {
            return None;
        }
        let alike = self.alike.get_mut(&waiting.claim.needs)?;
        alike.remove(&(waiting.rank, ticket));
        let first = alike.first().copied();
        if first.is_none() {
            self.alike.remove(&waiting.claim.needs);
        }
        first
    }
}

/// Sorted, with the best last. It has at most one claim for each pipe and for each kind, so a plain list is quickest.
#[derive(Clone, Default)]
pub(super) struct Candidates(Vec<(Rank, Ticket)>);

impl Candidates {
    pub fn iter(&self) -> impl Iterator<Item = &(Rank, Ticket)> {
        self.0.iter().rev()
    }

    #[inline]
    fn add(&mut self, entry: Option<(Rank, Ticket)>) {
        if let Some(entry) = entry
            && let Err(place) = self.0.binary_search_by(|other| entry.cmp(other))
        {
            self.0.insert(place, entry);
        }
    }

    #[inline]
    fn remove(&mut self, ticket: Ticket) {
        if self.0.pop_if(|best| best.1 == ticket).is_none() {
            self.0.retain(|other| other.1 != ticket);
        }
    }
}

impl Books {
    pub(super) fn file(&mut self, waiting: Waiting) {
        if let Claimer::Offered(entity, pipe) = waiting.claimer {
            let at = waiting.claim.at;
            self.withdraw_those(entity, |it| it.claimer == waiting.claimer && it.claim.at == at);
            if let Some(earlier) = self.waiting.last_offered[pipe as usize].replace(entity).filter(|it| *it != entity) {
                self.withdraw_those(earlier, |it| it.claimer == Claimer::Offered(earlier, pipe));
            }
        }
        let ticket = self.waiting.vacant.pop().unwrap_or_else(|| {
            self.waiting.entries.push(None);
            self.waiting.entries.len() as Ticket - 1
        });
        let [outranked, candidate] = self.waiting.line_up(&waiting, ticket);
        for need in waiting.claim.needs.iter() {
            let supply = self.supply(need.supply);
            supply.claimers += 1;
            supply.halted += usize::from(matches!(waiting.claimer, Claimer::Halted(_)));
            if let Some(outranked) = outranked {
                supply.candidates.remove(outranked.1);
            }
            supply.candidates.add(candidate);
        }
        if let Some(entity) = waiting.claimer.entity() {
            self.ledger(entity).tickets.push(ticket);
        }
        self.waiting.entries[ticket as usize] = Some(waiting);
    }

    pub(super) fn withdraw(&mut self, ticket: Ticket) -> Waiting {
        let waiting = self.waiting.entries[ticket as usize].take().expect("a claim is withdrawn once");
        self.waiting.vacant.push(ticket);
        let successor = self.waiting.step_out(&waiting, ticket);
        for need in waiting.claim.needs.iter() {
            let supply = self.supply(need.supply);
            supply.claimers -= 1;
            supply.halted -= usize::from(matches!(waiting.claimer, Claimer::Halted(_)));
            supply.candidates.remove(ticket);
            supply.candidates.add(successor);
        }
        if let Some(entity) = waiting.claimer.entity() {
            self.ledger(entity).tickets.retain(|&other| other != ticket);
        }
        waiting
    }

    pub(super) fn claims_of(&self, entity: Entity) -> impl Iterator<Item = (Ticket, &Waiting)> {
        let tickets = self.ledgers.get(entity.0 as usize).into_iter().flat_map(|ledger| &ledger.tickets);
        tickets.map(|&ticket| (ticket, self.waiting.get(ticket)))
    }

    pub(super) fn withdraw_those(&mut self, entity: Entity, is_meant: impl Fn(&Waiting) -> bool) {
        loop {
            let Some((ticket, _)) = self.claims_of(entity).find(|(_, waiting)| is_meant(waiting)) else { return };
            self.withdraw(ticket);
        }
    }
}
