//! Divides the room for observations among the blocks that keep them.

use crate::blocks::types;
use crate::declaration::Declaration;
use crate::graph::Diagram;
use crate::results::{Budget, MOST_RECORDS};

impl Budget {
    /// The Charts share one half of the model's budget, and the blocks that can be recalculated the other.
    pub fn of(diagram: &Diagram) -> Self {
        let share = |types: &[&Declaration]| {
            let blocks = diagram.blocks.iter().filter(|block| types.contains(&block.declaration));
            MOST_RECORDS / blocks.count().max(1)
        };
        Self {
            drawn: share(&[types::CHART]),
            spare: share(&[types::STATISTICS, types::SUMMARY_STATISTICS, types::HISTOGRAM, types::ENSEMBLE_PLOT]),
        }
    }
}
