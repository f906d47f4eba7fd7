//! Studies of more than one run: sweeps, comparisons, and tests against the real system.

mod compare;
mod shard;
mod shard_file;
mod streams;
mod sweep;
#[cfg(test)]
mod tests;
mod variation;

pub use compare::{Difference, Observation, TTest, comparison_options, differences};
pub use shard::Shard;
pub use shard_file::{ShardFile, merge};
pub use streams::shared_stream;
pub use sweep::{Point, Sweep, Swept};
pub use variation::Variation;

use crate::base::diagnostic::Diagnostic;
use crate::blocks;
use crate::graph::Diagram;
use crate::results::{EditionResult, StatisticsView, View};

/// The Statistics blocks, Tallies and Results: each one's index, id and view.
pub fn statistics(edition: &EditionResult) -> impl Iterator<Item = (usize, &str, &StatisticsView)> {
    edition.blocks.iter().enumerate().filter_map(|(index, block)| match &block.view {
        Some(View::Statistics(view)) => Some((index, block.id.as_str(), view)),
        _ => None,
    })
}

/// `purpose` completes "there is nothing to".
pub fn require_statistics(diagram: &Diagram, purpose: &str) -> Result<(), Diagnostic> {
    if diagram.blocks.iter().any(|block| blocks::estimate_count(block) > 0) {
        return Ok(());
    }
    Err(Diagnostic::error(format!("the model has no Statistics block, so there is nothing to {purpose}"))
        .help("add one, and wire the measure that you care about to it; or add a Tally or a Result"))
}

/// A p-value as people write it.
pub fn p_text(p: f64) -> String {
    if p <= 0.001 { "≤0.001".to_owned() } else { format!("{p:.*}", if p < 0.1 { 3 } else { 2 }) }
}
