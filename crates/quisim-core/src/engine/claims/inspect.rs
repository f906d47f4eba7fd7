//! What an observer sees of units. Looking changes nothing.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

use super::{Books, Effect, Need, Tenure, Usage};
use crate::engine::{Activity, BlockId, Detail, Driver, Entity, Happening, Sim};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UnitState {
    Idle,
    Working,
    Down,
}

/// The units of a Resource, or the places of a Perform that can fail. A unit that is down counts as nothing else.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnitStates {
    /// `None` if it is unlimited.
    pub capacity: Option<usize>,
    pub working: usize,
    pub down: usize,
    /// The first few, in their order.
    pub each: Vec<UnitState>,
    /// The numbers of the entities on those of the first few that are down.
    pub stranded: Vec<u64>,
    /// For each of the first few that entities hold, the number of that entity. An observer fills it in from
    /// [`Driver::tenant_numbers`].
    pub tenants: Vec<u64>,
}

/// Units that have changed hands, on their way to the journal.
#[derive(Clone, Copy)]
pub(super) struct Transfer {
    pub units: Need,
    /// `None` for a repair.
    pub tenant: Option<Entity>,
    pub is_taken: bool,
}

impl Books {
    /// A Perform's own places come and go with its jobs, so they are no news.
    #[inline]
    pub(super) fn note_transfer(&mut self, tenure: Tenure, transfer: Transfer) {
        if self.has_listener && tenure != Tenure::Place {
            self.effects.push_back(Effect::Transfer(transfer));
        }
    }
}

impl Sim {
    pub(super) fn report_transfer(&self, Transfer { units, tenant, is_taken }: Transfer) {
        self.note(Detail::Moves, |sim| Happening::Units {
            resource: units.supply.index(),
            amount: units.amount,
            entity: tenant.map(|entity| sim.entities.number(entity)),
            is_taken,
        });
    }

    /// Such as "1 of doctor and 2 of nurses".
    pub(super) fn name_needs(&self, needs: &[Need], is_any: bool) -> String {
        let words: Vec<_> =
            needs.iter().map(|need| format!("{} of {}", need.amount, self.title(need.supply))).collect();
        words.join(if is_any { " or " } else { " and " })
    }
}

impl Driver {
    /// `None` for a block without units.
    pub fn unit_states(&self, block: usize, limit: usize) -> Option<UnitStates> {
        let books = self.claims.books.borrow();
        let supply = books.supplies.get(block).filter(|_| self.nodes[block].behaviour.supplier().is_some())?;
        if supply.downtimes.is_empty() && self.nodes[block].behaviour.sender().is_some() {
            return None;
        }
        let counts = self.occupancy_of_units(BlockId::new(block));
        let state = |number: usize| match supply.units.get(number) {
            _ if supply.shutdowns > 0 => UnitState::Down,
            Some(unit) if unit.failures > 0 => UnitState::Down,
            Some(unit) if unit.usage != Usage::Free => UnitState::Working,
            None if supply.downtimes.is_empty() && number < supply.held => UnitState::Working,
            _ => UnitState::Idle,
        };
        let last_held = supply.units.iter().rposition(|unit| unit.usage != Usage::Free).map_or(0, |last| last + 1);
        let each: Vec<_> = (0..supply.capacity.max(supply.held).max(last_held).min(limit)).map(state).collect();
        let failed = supply.units.iter().zip(&each).filter(|(_, state)| **state == UnitState::Down);
        let stranded = failed.filter_map(|(unit, _)| Some(self.entities.number(unit.tenant?))).collect();
        let tenants = Vec::new();
        Some(UnitStates {
            capacity: counts.capacity,
            working: counts.running,
            down: counts.down,
            each,
            stranded,
            tenants,
        })
    }

    /// For each Resource, the numbers of the entities on its first `limit` held units. One pass serves them all.
    pub fn tenant_numbers(&self, limit: usize) -> BTreeMap<usize, Vec<u64>> {
        let mut all: BTreeMap<usize, Vec<u64>> = BTreeMap::new();
        for (ledger, slot) in self.claims.books.borrow().ledgers.iter().zip(0..) {
            for hold in ledger.holds.iter().filter(|hold| hold.tenure != Tenure::Place) {
                let numbers = all.entry(hold.supply.index()).or_default();
                numbers.resize((numbers.len() + hold.amount).min(limit), self.entities.number(Entity(slot)));
            }
        }
        all
    }

    /// Each Resource that an entity holds units of, and how many.
    pub fn units_held_by(&self, entity: Entity) -> Vec<(usize, usize)> {
        let (books, mut held) = (self.claims.books.borrow(), Vec::<(usize, usize)>::new());
        let holds = books.ledgers.get(entity.0 as usize).into_iter().flat_map(|ledger| &ledger.holds);
        for hold in holds.filter(|hold| hold.tenure != Tenure::Place) {
            match held.iter_mut().find(|(resource, _)| *resource == hold.supply.index()) {
                Some((_, amount)) => *amount += hold.amount,
                None => held.push((hold.supply.index(), hold.amount)),
            }
        }
        held
    }

    /// The first `limit` entities that hold units of a Resource, each with its block unless it is in a packet.
    pub fn tenants_of(&self, resource: usize, limit: usize) -> Vec<(Entity, Option<(usize, Activity)>)> {
        let tenants = self.tenants(BlockId::new(resource)).into_iter().take(limit);
        tenants.map(|it| (it.entity, it.whereabouts.map(|(block, activity)| (block.index(), activity)))).collect()
    }
}
