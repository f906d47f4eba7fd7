//! What a study takes from the run, and asks of it.

use std::io;

use egui::Context;
use quisim_core::experiment::study::Variation;
use quisim_core::results::precision::Precision;
use quisim_core::{Options, Outcome};
use quisim_runner::message::{ModelText, SweepOrder};

use super::Runner;
use super::sweeping::Sweeping;
use crate::document::session::Session;

impl Runner {
    /// The results so far, if they belong to the model as it is shown.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.current_results().map(|results| &results.outcome)
    }

    /// What decides the random numbers of [`Runner::outcome`]: the global seed and the reseed.
    pub fn random_numbers_used(&self) -> Option<(u64, u64)> {
        Some((self.outcome()?.seed, self.run.as_ref()?.options.reseed))
    }

    /// From now on a model without a seed runs with this one, rather than with a new one each time.
    pub fn keep_seed(&mut self, seed: Option<u64>) {
        self.kept_seed = seed;
    }

    pub fn precision(&self) -> Option<Precision> {
        self.precision
    }

    /// Results that were there are made again.
    pub fn set_precision(&mut self, ctx: &Context, session: &mut Session, precision: Option<Precision>) {
        if std::mem::replace(&mut self.precision, precision) != precision {
            self.set_reseed(ctx, session, self.reseed);
        }
    }

    pub fn sweep(&self, ctx: &Context, variations: Vec<Variation>, replications: Option<u64>) -> io::Result<Sweeping> {
        let mut options = Options::default();
        (options.fallback_seed, options.reseed) = (self.kept_seed, self.reseed);
        (options.replications, options.precision) = (replications, self.precision);
        options.runs = self.saved_runs.clone();
        Sweeping::start(
            ctx,
            &self.worker,
            &self.draft,
            SweepOrder { source: ModelText::of(&self.draft), options, variations },
        )
    }
}
