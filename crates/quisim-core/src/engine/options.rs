//! What a run takes from outside the model.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::limits;
use crate::results::Budget;
use crate::results::overview;
use crate::results::precision::Precision;
use crate::results::saved_run::SavedRun;
use crate::results::warmup::Warmup;

/// How to run a model. What is set here wins over the model's Steering block.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Options {
    /// The global seed. Blocks with a seed of their own keep it.
    pub seed: Option<u64>,
    pub replications: Option<u64>,
    pub editions: Option<u64>,
    pub duration: Option<f64>,
    /// Other than 0, it gives every stream new numbers, while equal seeds stay equal.
    pub reseed: u64,
    /// The most threads; one for each processor if `None`. Results do not depend on it.
    pub threads: Option<usize>,
    /// The most entities that may be inside the model at one time.
    pub max_entities: usize,
    /// Stands in for the clock as the seed of a model that has none, so that a run can be replayed.
    #[doc(hidden)]
    pub fallback_seed: Option<u64>,
    /// Charts record their points.
    #[doc(hidden)]
    pub keep_charts: bool,
    /// Report blocks keep their observations, so that their views can be recalculated.
    #[doc(hidden)]
    pub keep_raw: bool,
    /// An edition's first run takes place where it can be looked into, while the threads run the next ones.
    #[doc(hidden)]
    pub shows_first_run: bool,
    /// Limits what `keep_charts` and `keep_raw` keep.
    #[doc(hidden)]
    pub budget: Budget,
    #[doc(hidden)]
    pub warmup: Option<Warmup>,
    /// Replications are added until every interval is this narrow.
    #[doc(hidden)]
    pub precision: Option<Precision>,
    #[doc(hidden)]
    pub overview: Option<overview::Settings>,
    /// Every measure is sampled, so that the last run can be saved.
    #[doc(hidden)]
    pub saves_run: bool,
    /// The saved runs that history functions can read, with their names.
    #[doc(hidden)]
    pub runs: Vec<(String, Arc<SavedRun>)>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seed: None,
            replications: None,
            editions: None,
            duration: None,
            reseed: 0,
            threads: None,
            max_entities: limits::LIVE_ENTITIES,
            fallback_seed: None,
            keep_charts: false,
            keep_raw: false,
            shows_first_run: false,
            budget: Budget::UNDIVIDED,
            warmup: None,
            precision: None,
            overview: None,
            saves_run: false,
            runs: Vec::new(),
        }
    }
}
