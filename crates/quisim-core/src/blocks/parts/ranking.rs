//! The order in which entities are served.

use crate::base::value::sortable;
use crate::engine::{Entity, Name, Parts, Sim};
use crate::graph::Attributes;

/// The lowest is served first. No two entities of a block share one.
pub(crate) type Rank = (u64, u64);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Criterion {
    Entry,
    Attribute(Name),
}

#[derive(Clone, Copy)]
pub(crate) struct Ranking {
    pub criterion: Criterion,
    pub is_ascending: bool,
}

impl Ranking {
    pub const ARRIVAL: Self = Self { criterion: Criterion::Entry, is_ascending: true };

    /// From the block's `criterion`, and its `ascending` if it has one.
    pub fn new(parts: &Parts) -> Self {
        let block = parts.block;
        let criterion = match &*block.text("criterion") {
            "lastEntryTime" => Criterion::Entry,
            name => Criterion::Attribute(parts.name(name)),
        };
        Self { criterion, is_ascending: block.attribute("ascending").is_none() || block.flag("ascending") }
    }

    /// `turn` counts the entries into the block.
    #[inline(always)]
    pub fn rank(self, sim: &Sim, entity: Entity, turn: u64) -> Rank {
        match self.criterion {
            Criterion::Entry => (0, if self.is_ascending { turn } else { !turn }),
            Criterion::Attribute(name) => self.rank_number(sim.entities.get(entity, name).number(), turn),
        }
    }

    /// NaN comes last either way, and a tie goes to the earlier turn.
    #[inline]
    pub fn rank_number(self, number: f64, turn: u64) -> Rank {
        (sortable(if self.is_ascending { number } else { -number }), turn)
    }
}
