//! The units of one Resource, or the places of one Perform.

use std::collections::{BTreeMap, BTreeSet};

use super::waiting::Candidates;
use super::{Books, Effect};
use crate::base::limits::UNLIMITED_PLACES;
use crate::engine::{BlockId, Entity, Sim};
use crate::results::overview::Occupancy;

#[derive(Clone, Copy, Default)]
pub(crate) struct Rules {
    pub halts_excess: bool,
    pub is_preemptive: bool,
    /// Nothing follows the supply's counts, so its block need not hear of each change.
    pub is_unheeded: bool,
}

impl Rules {
    #[inline]
    pub(super) fn can_halt(self) -> bool {
        self.halts_excess || self.is_preemptive
    }
}

/// What a unit is being used for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Usage {
    #[default]
    Free,
    /// By a Seize or a repair, which nothing halts.
    Seized,
    Working,
    /// Its job is halted.
    Stopped,
    /// Its job is finished, and still on it.
    Done,
}

const USAGES: usize = 5;

#[derive(Clone, Copy)]
pub(crate) struct UnitChange {
    pub unit: u32,
    pub from: Usage,
    pub to: Usage,
    /// A job was finished, or the unit was released.
    pub has_served: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Unit {
    pub usage: Usage,
    pub tenant: Option<Entity>,
    /// How many Downtimes have it down on its own.
    pub failures: u32,
}

#[derive(Clone, Default)]
pub(super) struct Supply {
    pub rules: Rules,
    pub capacity: usize,
    pub held: usize,
    /// Promised to the offer under way.
    pub reserved: usize,
    pub is_contested: bool,
    /// The waiting claims that lack nothing but units. Of halted jobs and repairs with equal needs, it has the first.
    pub candidates: Candidates,
    /// All waiting claims, and those among them of jobs that it has halted.
    pub claimers: usize,
    pub halted: usize,
    /// If its rules can halt jobs: these by their priority and their start, so the first to halt is last.
    pub jobs: BTreeMap<(u64, u64), Entity>,
    pub downtimes: Vec<BlockId>,
    /// Units are told apart only for a Downtime. Those past the end are free and up.
    pub units: Vec<Unit>,
    idle_units: BTreeSet<u32>,
    /// By whether a unit is down on its own, then by its usage.
    tally: [[usize; USAGES]; 2],
    /// How many Downtimes have all units down together, and how many are waiting to.
    pub shutdowns: u32,
    pub closings: u32,
}

impl Supply {
    /// Below 0 while more is held than there is.
    #[inline(always)]
    pub fn free(&self) -> i64 {
        let taken = (self.held + self.reserved + self.tally[1][Usage::Free as usize]) as i64;
        self.capacity as i64 - taken
    }

    #[inline(always)]
    pub fn is_shut(&self) -> bool {
        self.shutdowns + self.closings > 0
    }

    #[inline(always)]
    pub fn has_excess(&self) -> bool {
        self.rules.halts_excess && self.held > self.capacity
    }

    pub fn count(&self, usage: Usage) -> usize {
        self.tally[0][usage as usize] + self.tally[1][usage as usize]
    }

    fn count_down(&self, usage: Usage) -> usize {
        if self.shutdowns > 0 { self.count(usage) } else { self.tally[1][usage as usize] }
    }

    pub fn down(&self) -> usize {
        if self.shutdowns > 0 { self.capacity.max(self.held) } else { self.tally[1].iter().sum() }
    }

    pub fn lowest_idle_unit(&self) -> u32 {
        self.idle_units.first().copied().unwrap_or(self.units.len() as u32)
    }

    /// Gives the unit as it was.
    pub fn change_unit(&mut self, number: u32, change: impl FnOnce(&mut Unit)) -> Unit {
        while self.units.len() <= number as usize {
            self.idle_units.insert(self.units.len() as u32);
            self.units.push(Unit::default());
            self.tally[0][Usage::Free as usize] += 1;
        }
        let unit = &mut self.units[number as usize];
        let before = *unit;
        change(unit);
        self.tally[usize::from(before.failures > 0)][before.usage as usize] -= 1;
        self.tally[usize::from(unit.failures > 0)][unit.usage as usize] += 1;
        if unit.usage == Usage::Free && unit.failures == 0 {
            self.idle_units.insert(number);
        } else {
            self.idle_units.remove(&number);
        }
        before
    }
}

impl Books {
    pub(super) fn use_unit(
        &mut self,
        block: BlockId,
        unit: u32,
        (to, tenant): (Usage, Option<Entity>),
        has_served: bool,
    ) {
        let supply = &mut self.supplies[block.index()];
        let from = supply.change_unit(unit, |unit| (unit.usage, unit.tenant) = (to, tenant)).usage;
        let change = UnitChange { unit, from, to, has_served };
        self.effects.extend(supply.downtimes.iter().map(|&downtime| Effect::Unit(downtime, change)));
    }
}

impl Sim {
    pub fn set_rules(&self, supply: BlockId, rules: Rules) {
        self.with_books(|books| books.supply(supply).rules = rules);
    }

    pub fn set_units(&self, supply: BlockId, capacity: usize) {
        self.with_books(|books| {
            if std::mem::replace(&mut books.supply(supply).capacity, capacity) != capacity {
                books.note_gain(supply);
                books.effects.extend(books.supplies[supply.index()].downtimes.iter().copied().map(Effect::Resized));
            }
        });
    }

    pub fn has_free_unit(&self, supply: BlockId) -> bool {
        let supply = &self.claims.books.borrow().supplies[supply.index()];
        !supply.is_shut() && supply.free() > 0
    }

    /// How a Resource's units are used. Its `halted` are the jobs that wait to have theirs back.
    #[inline(always)]
    pub fn occupancy_of_units(&self, supply: BlockId) -> Occupancy {
        let supply = &self.claims.books.borrow().supplies[supply.index()];
        let on_down =
            supply.count_down(Usage::Seized) + supply.count_down(Usage::Working) + supply.count_down(Usage::Stopped);
        Occupancy {
            running: supply.held - on_down,
            halted: supply.halted,
            down: supply.down(),
            on_down,
            capacity: Some(supply.capacity).filter(|&units| units < UNLIMITED_PLACES),
            ..Occupancy::default()
        }
    }

    /// A Perform's own count of its jobs, with those on failed places set apart.
    pub fn with_failed_places(&self, perform: BlockId, mut jobs: Occupancy) -> Occupancy {
        let supply = &self.claims.books.borrow().supplies[perform.index()];
        for (count, usage) in
            [(&mut jobs.running, Usage::Working), (&mut jobs.stopped, Usage::Stopped), (&mut jobs.blocked, Usage::Done)]
        {
            let on_down = supply.count_down(usage).min(*count);
            *count -= on_down;
            jobs.on_down += on_down;
        }
        Occupancy { down: supply.down(), ..jobs }
    }
}
