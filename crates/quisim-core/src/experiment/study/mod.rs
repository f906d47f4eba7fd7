//! Studies of more than one run: sweeps, comparisons, sensitivity, optimisation, and tests against the real system.

mod compare;
mod comparison;
mod factor;
pub mod optimize;
mod question;
mod response;
mod scenario;
mod sensitivity;
mod shard;
mod shard_file;
mod streams;
mod sweep;
#[cfg(test)]
mod tests;
mod trial;
mod variation;

pub use compare::{Difference, Observation, TTest, comparison_options, differences};
pub use comparison::{Alternative, Compared, Comparison, Variant};
pub use factor::Factor;
pub use question::{Answer, Question};
pub use response::Response;
pub use scenario::Scenario;
pub use sensitivity::{Effect, Move, Ranked, Sensitivity};
pub use shard::Shard;
pub use shard_file::{ShardFile, merge};
pub use streams::shared_stream;
pub use sweep::{Point, Sweep, Swept};
pub use trial::{Trial, Watch};
pub use variation::{Variation, settings};

use crate::base::diagnostic::Diagnostic;
use crate::base::value::rounded;
use crate::blocks;
use crate::engine::options::Options;
use crate::graph::{Attributes, Block, Diagram};
use crate::math::stats::Estimate;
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
    if has_statistics(diagram) {
        return Ok(());
    }
    Err(Diagnostic::error(format!("the model has no Statistics block, so there is nothing to {purpose}"))
        .help("add one, and wire the measure that you care about to it; or add a Tally or a Result"))
}

/// Whether it has a Statistics block, a Tally or a Result.
pub fn has_statistics(diagram: &Diagram) -> bool {
    diagram.blocks.iter().any(|block| blocks::estimate_count(block) > 0)
}

/// The same as [`require_statistics`] for a study that can go by the overview.
fn require_figures(diagram: &Diagram, purpose: &str) -> Result<(), Diagnostic> {
    let has_overview = diagram.blocks.iter().any(|block| !block.declaration.figures.is_empty());
    if has_overview { Ok(()) } else { require_statistics(diagram, purpose) }
}

/// Whether the runs take their seed from the options or the model, and not from the clock.
pub fn has_fixed_seed(diagram: &Diagram, options: &Options) -> bool {
    let is_fixed = |(_, block): (usize, &Block)| block.setting("seed").is_some() || block.wire_into("seed").is_some();
    options.seed.is_some() || diagram.steering().is_some_and(is_fixed)
}

/// Without this, each variant of a model that has no seed would take another from the clock.
fn seeded(options: &Options) -> Options {
    Options { fallback_seed: Some(blocks::default_plan(options).seed), ..options.clone() }
}

/// A figure that is the same in every run needs no interval.
fn shown(estimate: &Estimate) -> String {
    if estimate.half_width == 0.0 { rounded(estimate.mean) } else { estimate.to_string() }
}

/// A p-value as people write it.
pub fn p_text(p: f64) -> String {
    if p <= 0.001 { "≤0.001".to_owned() } else { format!("{p:.*}", if p < 0.1 { 3 } else { 2 }) }
}
