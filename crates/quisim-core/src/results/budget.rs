//! The room for observations that only the window keeps.

use serde::{Deserialize, Serialize};

use super::MOST_RECORDS;
use crate::graph::Diagram;

/// How many observations each block may keep. Fixed shares make that the same on every replay and any number of threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Budget {
    /// The points of a Chart.
    pub(crate) drawn: usize,
    /// Those that only a recalculation would read, in all runs of all editions.
    pub(crate) spare: usize,
}

impl Budget {
    pub(crate) const UNDIVIDED: Self = Self { drawn: MOST_RECORDS, spare: MOST_RECORDS };

    /// The Charts share one half of the model's budget, and the blocks that can be recalculated the other.
    pub fn of(diagram: &Diagram) -> Self {
        let share = |types: &[&str]| {
            let blocks = diagram.blocks.iter().filter(|block| types.contains(&block.declaration.name));
            MOST_RECORDS / blocks.count().max(1)
        };
        Self {
            drawn: share(&["Chart"]),
            spare: share(&["Statistics", "SummaryStatistics", "Histogram", "EnsemblePlot"]),
        }
    }
}
