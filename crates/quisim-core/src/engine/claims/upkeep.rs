//! Taking units out of service, and putting them back.

use super::{Books, Effect, Hold, Usage};
use crate::engine::{BlockId, Entity, Sim};

/// What fails and is repaired as one.
#[derive(Clone, Copy)]
pub(crate) struct Units {
    pub supply: BlockId,
    /// `None` for all of them together.
    pub one: Option<u32>,
}

impl Books {
    fn has_any(&self, units: Units, usage: Usage) -> bool {
        let supply = &self.supplies[units.supply.index()];
        match units.one {
            Some(unit) => supply.units.get(unit as usize).is_some_and(|unit| unit.usage == usage),
            None => supply.count(usage) > 0,
        }
    }

    fn unfinished_jobs(&self, units: Units) -> Vec<Entity> {
        let all = &self.supplies[units.supply.index()].units;
        let meant = units.one.map_or(&all[..], |unit| all.get(unit as usize..=unit as usize).unwrap_or_default());
        meant
            .iter()
            .filter(|unit| matches!(unit.usage, Usage::Working | Usage::Stopped))
            .filter_map(|unit| unit.tenant)
            .collect()
    }
}

impl Sim {
    /// Has a Downtime told of each change in the use of a supply's units. It belongs in [`crate::engine::Stage::Reset`].
    pub fn tend(&self, supply: BlockId, downtime: BlockId) {
        self.with_books(|books| books.supply(supply).downtimes.push(downtime));
    }

    /// Whether the units have yet to be released or, unless their jobs may be halted, to finish.
    pub fn must_finish_first(&self, units: Units, may_halt: bool) -> bool {
        let books = self.claims.books.borrow();
        let has = |usage| books.has_any(units, usage);
        has(Usage::Seized) || !may_halt && (has(Usage::Working) || has(Usage::Stopped))
    }

    /// While a supply waits to fail as a whole, it gives out no more units.
    pub fn set_closing(&self, supply: BlockId, is_closing: bool) {
        self.with_books(|books| {
            let closings = &mut books.supply(supply).closings;
            *closings = if is_closing { *closings + 1 } else { *closings - 1 };
            books.effects.push_back(Effect::Changed(supply, None));
        });
    }

    /// Gives the jobs that this halts, one entry for each unit.
    pub fn take_down(&self, units: Units) -> Vec<Entity> {
        self.with_books(|books| {
            let halted = books.unfinished_jobs(units);
            let supply = books.supply(units.supply);
            match units.one {
                Some(unit) => drop(supply.change_unit(unit, |unit| unit.failures += 1)),
                None => supply.shutdowns += 1,
            }
            for &entity in &halted {
                let job = books.ledger(entity).job.as_mut().expect("a unit at work has a job");
                job.failures += 1;
                let at = job.at;
                books.effects.push_back(Effect::Halt(at, entity));
            }
            books.effects.push_back(Effect::Changed(units.supply, None));
            halted
        })
    }

    /// Ends a repair: the units are back, the jobs that [`Sim::take_down`] gave go on, and the crew is free.
    pub fn bring_up(&self, units: Units, halted: &[Entity], crew: &[Hold]) {
        self.with_books(|books| {
            let supply = books.supply(units.supply);
            match units.one {
                Some(unit) => drop(supply.change_unit(unit, |unit| unit.failures -= 1)),
                None => supply.shutdowns -= 1,
            }
            for &entity in halted {
                books.relieve(entity, |job| job.failures -= 1);
                // What else the job uses can be taken from it again.
                books.ledger(entity).holds.clone().iter().for_each(|hold| books.note_gain(hold.supply));
            }
            books.note_gain(units.supply);
            crew.iter().for_each(|&hold| books.free(hold, None, true));
        });
    }

    /// Whether an entity holds a unit of the supply that is in service, as a seized one always is.
    pub fn can_lend(&self, entity: Entity, supply: BlockId) -> bool {
        let books = self.claims.books.borrow();
        let units = &books.supplies[supply.index()];
        let is_up = |hold: &Hold| hold.unit.is_none_or(|unit| units.units[unit as usize].failures == 0);
        units.shutdowns == 0 && books.ledgers[entity.0 as usize].holds.iter().any(|it| it.supply == supply && is_up(it))
    }
}
