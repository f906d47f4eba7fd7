//! Why a claim is waiting: who has the units that it needs.

use std::collections::{HashMap, HashSet};

use super::Need;
use crate::base::wording::listed;
use crate::engine::{Activity, BlockId, Entity, Sim};

/// The most tenants that a sentence names.
const NAMED: usize = 4;

pub(super) struct Tenant {
    pub entity: Entity,
    /// `None` inside a packet.
    pub whereabouts: Option<(BlockId, Activity)>,
}

impl Tenant {
    fn until(&self) -> f64 {
        if let Some((_, Activity::Running { ends, .. })) = self.whereabouts { ends } else { f64::INFINITY }
    }
}

impl Sim {
    /// What the entity's claim at a block lacks, in words such as "needs 1 of nurses; both are with #12 and #15 at
    /// examine, the first until 10:52". With them come the tenants that have to move on before it can be met, and none
    /// if time alone may do. `None` if it has no such claim, or lacks no units.
    pub fn explain_claim(&self, entity: Entity, at: BlockId) -> Option<(String, Vec<(BlockId, Entity)>)> {
        let (lacking, is_any): (Vec<Need>, _) = {
            let books = self.claims.books.borrow();
            let claims = || books.claims_of(entity).map(|(_, waiting)| &waiting.claim).filter(|claim| claim.at == at);
            let needs = claims().flat_map(|claim| claim.needs.iter().map(|&need| (need, claim.priority)));
            let lacking = needs.filter(|&(need, priority)| !books.has_enough(need, priority)).map(|(need, _)| need);
            let claim = claims().next()?;
            let lacking: Vec<Need> = lacking.collect();
            if lacking.is_empty() || claim.is_any && lacking.len() < claim.needs.len() {
                return None;
            }
            (lacking, claim.is_any)
        };
        let (texts, stuck): (Vec<String>, Vec<_>) = lacking.into_iter().map(|need| self.explain_need(need)).unzip();
        let text = format!("needs {}", texts.join(if is_any { "; or " } else { "; and " }));
        // One need that is stuck keeps the whole claim waiting, unless any of them would do.
        let stuck = match is_any {
            true => stuck.into_iter().collect::<Option<Vec<_>>>().unwrap_or_default().concat(),
            false => stuck.into_iter().flatten().next().unwrap_or_default(),
        };
        Some((text, stuck))
    }

    /// A supply that the claimant lacks, and of which the tenant holds units.
    pub fn owed_by(&self, tenant: Entity, claimant: Entity) -> Option<BlockId> {
        let books = self.claims.books.borrow();
        let holds = &books.ledgers.get(tenant.0 as usize)?.holds;
        books.claims_of(claimant).find_map(|(_, waiting)| {
            let lacking = waiting.claim.needs.iter().filter(|&&need| !books.has_enough(need, waiting.claim.priority));
            lacking.map(|need| need.supply).find(|&supply| holds.iter().any(|hold| hold.supply == supply))
        })
    }

    fn explain_need(&self, Need { supply, amount }: Need) -> (String, Option<Vec<(BlockId, Entity)>>) {
        let (units, tenants) = (self.occupancy_of_units(supply), self.tenants(supply));
        let (held, capacity) = (units.running + units.on_down, units.capacity.unwrap_or(usize::MAX));
        let is_closing = self.claims.books.borrow().supplies[supply.index()].closings > 0;
        let mut reasons = Vec::new();
        if capacity == 0 {
            reasons.push("it has no units on duty".to_owned());
        } else if amount > capacity {
            reasons.push(format!("it has only {capacity} on duty"));
        } else if is_closing {
            reasons.push("it is about to go down".to_owned());
        }
        if units.down > 0 {
            reasons.push(share(units.down, capacity) + " down");
        }
        if held > 0 {
            reasons.push(format!("{} {}", share(held, capacity), self.name_tenants(&tenants)));
        }
        let stands = |tenant: &Tenant| {
            tenant.whereabouts.filter(|_| tenant.until().is_infinite()).map(|(block, _)| (block, tenant.entity))
        };
        let is_up_to_tenants = !tenants.is_empty() && units.down == 0 && amount <= capacity;
        let stuck = tenants.iter().map(stands).collect::<Option<Vec<_>>>().filter(|_| is_up_to_tenants);
        (format!("{amount} of {}; {}", self.title(supply), reasons.join("; ")), stuck)
    }

    /// Those who hold units of a supply, the one that finishes first at the front.
    pub(super) fn tenants(&self, supply: BlockId) -> Vec<Tenant> {
        let (entities, mut places): (Vec<Entity>, HashSet<usize>) = {
            let books = self.claims.books.borrow();
            let ledgers = books.ledgers.iter().zip(0..).filter(|(it, _)| it.holds.iter().any(|it| it.supply == supply));
            ledgers.map(|(ledger, index)| (Entity(index), ledger.job.map_or(usize::MAX, |job| job.at.index()))).unzip()
        };
        if places.remove(&usize::MAX) {
            places.extend(0..self.nodes.len());
        }
        let held = |block: usize| {
            let held = self.nodes[block].held(self, usize::MAX).1.into_iter();
            held.map(move |(entity, activity)| (entity.0, (BlockId::new(block), activity)))
        };
        let whereabouts: HashMap<_, _> = places.into_iter().flat_map(held).collect();
        let tenant = |entity: Entity| Tenant { entity, whereabouts: whereabouts.get(&entity.0).copied() };
        let mut tenants: Vec<Tenant> = entities.into_iter().map(tenant).collect();
        tenants.sort_by_key(|tenant| (tenant.until().to_bits(), self.entities.number(tenant.entity)));
        tenants
    }

    /// Such as "with #12 and #15 at examine, the first until 10:52".
    fn name_tenants(&self, tenants: &[Tenant]) -> String {
        let Some(first) = tenants.first() else { return "at a repair".to_owned() };
        let place = |tenant: &Tenant| tenant.whereabouts.map(|(block, _)| block);
        let group = |group: &[Tenant]| {
            let numbers =
                listed(&Vec::from_iter(group.iter().map(|it| format!("#{}", self.entities.number(it.entity)))));
            place(&group[0])
                .map_or(format!("{numbers} in a packet"), |block| format!("{numbers} at {}", self.title(block)))
        };
        let named = &tenants[..tenants.len().min(NAMED)];
        let others = (tenants.len() > NAMED).then(|| format!("{} more", tenants.len() - NAMED));
        let groups: Vec<String> = named.chunk_by(|a, b| place(a) == place(b)).map(group).chain(others).collect();
        let text = format!("with {}", listed(&groups));
        match (first.until(), tenants.len()) {
            (f64::INFINITY, _) => text,
            (ends, 1) => format!("{text} until {}", self.when(ends)),
            (ends, _) => format!("{text}, the first until {}", self.when(ends)),
        }
    }
}

/// The subject and verb for so many of a supply's units.
fn share(count: usize, capacity: usize) -> String {
    match (count, count >= capacity) {
        (1, true) => "it is".to_owned(),
        (2, true) => "both are".to_owned(),
        (_, true) => "all are".to_owned(),
        (1, false) => "1 is".to_owned(),
        (_, false) => format!("{count} are"),
    }
}
