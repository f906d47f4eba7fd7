//! The one list of waiting claims: those of Seize, of `uses`, of halted jobs and of repairs.

use super::{Books, Claim};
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
}

impl WaitingList {
    pub fn new(pipes: usize) -> Self {
        Self { last_offered: vec![None; pipes], ..Self::default() }
    }

    pub fn get(&self, ticket: Ticket) -> &Waiting {
        self.entries[ticket as usize].as_ref().expect("a ticket is dropped with its claim")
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
        for need in &waiting.claim.needs {
            let supply = self.supply(need.supply);
            supply.claimers += 1;
            supply.halted += usize::from(matches!(waiting.claimer, Claimer::Halted(_)));
            supply.candidates.extend((!waiting.lacks_room).then_some((waiting.rank, ticket)));
        }
        if let Some(entity) = waiting.claimer.entity() {
            self.ledger(entity).tickets.push(ticket);
        }
        self.waiting.entries[ticket as usize] = Some(waiting);
    }

    pub(super) fn withdraw(&mut self, ticket: Ticket) -> Waiting {
        let waiting = self.waiting.entries[ticket as usize].take().expect("a claim is withdrawn once");
        self.waiting.vacant.push(ticket);
        for need in &waiting.claim.needs {
            let supply = self.supply(need.supply);
            supply.claimers -= 1;
            supply.halted -= usize::from(matches!(waiting.claimer, Claimer::Halted(_)));
            supply.candidates.remove(&(waiting.rank, ticket));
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
