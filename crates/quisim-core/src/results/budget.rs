//! The room for observations that only the window keeps.

use serde::{Deserialize, Serialize};

use super::MOST_RECORDS;

/// How many observations each block may keep. Fixed shares make that the same on every replay and any number of threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Budget {
    /// The points of a Chart.
    pub(crate) drawn: usize,
    /// The observations that only a recalculation would read, in all runs of all editions.
    pub(crate) spare: usize,
}

impl Budget {
    pub(crate) const UNDIVIDED: Self = Self { drawn: MOST_RECORDS, spare: MOST_RECORDS };
}
