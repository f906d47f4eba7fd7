//! The blocks that observe.

mod archive;
mod budget;
pub(super) mod chart;
pub(super) mod ensemble_plot;
pub(super) mod histogram;
mod mean;
mod probe;
pub(super) mod report_block;
pub(super) mod result_block;
mod shared;
pub(super) mod statistics;
pub(super) mod summary_statistics;
pub(super) mod tally;
#[cfg(test)]
mod tests;

use super::types;
use crate::declaration::Role;
use crate::graph::{Attributes, Block};
use crate::results::{ChartView, SearchView, View};

/// How many means with intervals a block gives to sweeps, comparisons and tests.
pub fn estimate_count(block: &Block) -> usize {
    match block.is(types::STATISTICS) {
        true => block.count("numParameters"),
        false => usize::from(block.is(types::TALLY) || block.is(types::RESULT)),
    }
}

/// Whether a run leaves the block something to show, and a table.
pub fn has_view(block: &Block) -> bool {
    block.role() == Role::Observer || block.is(types::TALLY) || block.is(types::BRENT_OPTIMIZE)
}

/// The view as it would be with the block's present attributes, of which only those may have changed that need no new
/// run. The error says why it takes a new run after all.
pub fn recalculate(view: &View, block: &Block) -> Result<View, String> {
    let recalculated = match view {
        View::Statistics(_) if !block.is(types::STATISTICS) => Ok(view.clone()),
        View::Statistics(view) => view.with_settings(statistics::settings(block)).map(View::Statistics),
        View::Histogram(view) => view.with_settings(histogram::settings(block)).map(View::Histogram),
        View::Ensemble(view) => view.with_settings(ensemble_plot::settings(block)).map(View::Ensemble),
        View::Summary(view) => view.with_settings(summary_statistics::settings(block)).map(View::Summary),
        View::Chart(view) => Ok(View::Chart(ChartView { settings: chart::settings(block), ..view.clone() })),
        View::Search(view) => Ok(View::Search(SearchView { log_scale: block.flag("plotLogScaled"), ..view.clone() })),
        View::Report(_) => Ok(view.clone()),
    };
    recalculated.map_err(|cause| format!("{} cannot be recalculated without a new run: {cause}", block.id))
}
