//! What a study takes from the run, and asks of it.

use quisim_core::results::overview::Settings;
use std::io;

use egui::Context;
use quisim_core::experiment::study::{Answer, Question};
use quisim_core::results::precision::Precision;
use quisim_core::{Model, Options, Outcome};

use super::Runner;
use super::studying::{Asked, Scope, Studying};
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

    pub fn study(&self, ctx: &Context, question: Question, scope: Scope) -> io::Result<Studying> {
        let mut options = Options::default();
        options.overview = scope.has_overview.then(|| Settings::of(&self.draft.diagram));
        (options.fallback_seed, options.reseed) = (self.kept_seed, self.reseed);
        (options.replications, options.precision) = (scope.replications, self.precision);
        options.runs = self.saved_runs.clone();
        Studying::start(ctx, &self.worker, Asked { draft: self.draft.clone(), options, question })
    }

    /// `name` is that of the model's file.
    pub fn save_report(&mut self, name: &str, asked: &Asked, answer: &Answer) {
        let Ok(model) = Model::from_draft(asked.draft.clone()) else { return };
        let (command, options, mut answer) = (asked.command(name), asked.options.clone(), answer.clone());
        answer.warnings_mut().splice(..0, model.warnings().iter().cloned());
        let stem = std::path::Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
        let (stem, name) = (format!("{stem}-{}", command[1]), name.to_owned());
        self.exports.save(&stem, "html", move |out| {
            out.write_all(quisim_picture::study_page(&[(&name, &model)], &options, &answer, &command).as_bytes())
        });
    }
}
