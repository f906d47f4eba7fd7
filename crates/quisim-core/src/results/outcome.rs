use serde::{Deserialize, Serialize};

use super::view::View;
use crate::base::diagnostic::Diagnostic;
use crate::base::value::Datum;
use crate::math::stats::Estimate;
use crate::results::overview::Overview;
use crate::results::warmup::{Cut, Finding};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The global seed of the first edition.
    pub seed: u64,
    pub editions: Vec<EditionResult>,
    /// The experiment has not run to its end; the last edition shows how far it got.
    pub is_partial: bool,
    /// The warnings of the run. [`crate::Model::warnings`] has those of the text.
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct EditionResult {
    pub edition: u64,
    /// How many replications have finished.
    pub replications: u64,
    pub events: u64,
    /// The entities still inside at the end, apart from those standing ready in a Provide, summed over the
    /// replications.
    pub entities_inside: u64,
    /// The time at which Steering's `active` ended its last replication, and with it the experiment.
    pub stopped_at: Option<f64>,
    #[doc(hidden)]
    pub cut: Cut,
    /// What pilot runs have found, if the warm-up was left to them.
    #[doc(hidden)]
    pub finding: Option<Finding>,
    #[doc(hidden)]
    pub overview: Option<Overview>,
    /// The results in the order of the model's blocks.
    pub blocks: Vec<BlockResult>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BlockResult {
    pub id: String,
    /// The last value of each measure, by its name in the model's text.
    pub measures: Vec<(String, Datum)>,
    #[doc(hidden)]
    pub view: Option<View>,
}

impl Outcome {
    /// The first of the [estimates](BlockResult::estimates) of the block `id`, in the last edition.
    pub fn estimate(&self, id: &str) -> Option<Estimate> {
        self.editions.last()?.block(id)?.estimates().into_iter().next()
    }
}

impl EditionResult {
    pub fn block(&self, id: &str) -> Option<&BlockResult> {
        self.blocks.iter().find(|block| block.id == id)
    }
}

impl BlockResult {
    /// The mean of each input with its confidence interval. Empty unless the block estimates means, as Statistics does.
    pub fn estimates(&self) -> Vec<Estimate> {
        self.view.iter().flat_map(View::estimates).map(|(_, estimate)| estimate).collect()
    }
}
