//! Holds the books against each other, for the property tests.

use std::collections::HashSet;

use super::waiting::{Claimer, Waiting};
use super::{Tenure, Usage};
use crate::declaration::Role;
use crate::engine::{Activity, Entity, Sim};
use crate::graph::Attributes;

impl Sim {
    /// Checks, between two events, that units are conserved, that none is held twice, that running jobs have what they
    /// use, and that no halted job or repair waits for units that it could have.
    pub fn audit_claims(&self) -> Result<(), String> {
        let books = self.claims.books.borrow();
        let require = |holds: bool, fault: &str| if holds { Ok(()) } else { Err(fault.to_owned()) };
        require(books.contested.is_empty() && books.effects.is_empty(), "a contest has outlived its event")?;
        let (mut held, mut units) = (vec![0; books.supplies.len()], HashSet::new());
        for (ledger, entity) in books.ledgers.iter().zip(0..) {
            let mut seized = HashSet::new();
            for hold in &ledger.holds {
                held[hold.supply.index()] += hold.amount;
                require(hold.tenure != Tenure::Seized || seized.insert(hold.supply), "seized holds are not merged")?;
            }
            let of_jobs = ledger.holds.iter().filter_map(|hold| Some((hold.supply.index(), hold.unit?)));
            let of_seizes =
                ledger.seized_units.iter().flat_map(|(&supply, all)| all.iter().map(move |&it| (supply, it)));
            for (supply, number) in of_jobs.chain(of_seizes) {
                let unit = books.supplies[supply].units[number as usize];
                require(units.insert((supply, number)), "a unit is held twice")?;
                require(unit.tenant == Some(Entity(entity)), "a unit has another tenant")?;
                require(
                    unit.failures == 0 || !matches!(unit.usage, Usage::Working | Usage::Seized),
                    "a failed unit works",
                )?;
            }
        }
        let is_offered = |waiting: &Waiting| matches!(waiting.claimer, Claimer::Offered(..));
        for Waiting { claim, rank, .. } in books.waiting.all().filter(|waiting| !is_offered(waiting)) {
            require(!claim.needs.iter().all(|&need| books.has_enough(need, claim.priority)), "a claim waits in vain")?;
            for need in claim.needs.iter() {
                let mut ahead = books.supplies[need.supply.index()].candidates.iter().filter(|it| it.0 <= *rank);
                let is_led = ahead.any(|&(_, ticket)| books.waiting.get(ticket).claim.needs == claim.needs);
                require(is_led, "no candidate stands for a claim")?;
            }
        }
        for (index, (supply, block)) in books.supplies.iter().zip(&self.graph.blocks).enumerate() {
            let repairs = supply.held.checked_sub(held[index]).ok_or("entities hold more than is taken")?;
            let lends_to_repairs = block.named_by.iter().any(|&user| self.graph.blocks[user].role() == Role::Downtime);
            require(repairs == 0 || lends_to_repairs, "a unit is taken, and nobody has it")?;
            require(supply.shutdowns == 0 || supply.count(Usage::Working) == 0, "a supply that is down works")?;
            require(supply.reserved == 0, "a reservation has outlived its offer")?;
            require(supply.held <= supply.capacity || block.varies("capacity"), "more is held than there is")?;
            let mut kinds = HashSet::new();
            for waiting in supply.candidates.iter().map(|&(_, ticket)| books.waiting.get(ticket)) {
                require(is_offered(waiting) || kinds.insert(&waiting.claim.needs), "like claims are both candidates")?;
            }
            let wanted = if block.flag("any") { 1 } else { block.named("uses").count() };
            for (entity, activity) in self.nodes[index].held(self, usize::MAX).1 {
                let holds = books.ledgers.get(entity.0 as usize).into_iter().flat_map(|ledger| &ledger.holds);
                let used: HashSet<_> =
                    holds.filter(|it| it.tenure == Tenure::Job).map(|it| it.supply.index()).collect();
                match activity {
                    Activity::Running { .. } => require(used.len() == wanted, "a job runs without what it uses")?,
                    Activity::Halted { .. } => {}
                    _ => require(used.is_empty(), "an entity keeps what its job used")?,
                }
            }
        }
        Ok(())
    }
}
