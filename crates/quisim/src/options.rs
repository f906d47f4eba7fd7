//! The options of every command that runs a model.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::value_parser;
use quisim_core::blocks::types;
use quisim_core::experiment::study;
use quisim_core::model::{Assignment, Draft};
use quisim_core::results::precision::Precision;
use quisim_core::results::saved_run::SavedRun;
use quisim_core::results::warmup::Warmup;
use quisim_core::{Diagnostic, Model, Options};

use crate::access::Access;
use crate::failure::{Failure, Fallible};
use crate::guard;
use crate::model_file::ModelFile;

/// Above this, a model's numbers and JSON readers can no longer hold every whole number.
const LARGEST: u64 = 1 << 53;

#[derive(clap::Args)]
#[command(next_help_heading = "Experiment")]
pub struct RunOptions {
    /// Use this global seed; blocks with a seed of their own keep it
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=LARGEST))]
    seed: Option<u64>,
    /// Give every stream new random numbers, while equal seeds stay equal
    #[arg(long, value_name = "N")]
    reseed: Option<u64>,
    /// Run each edition this many times
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=LARGEST))]
    replications: Option<u64>,
    /// Add replications, from 10 up to 10000, until every interval is this narrow: 1% of its mean, or a half-width. With a
    /// warm-up of auto, first lengthen the runs until they settle
    #[arg(long, value_name = "PERCENT%|WIDTH")]
    precision: Option<Precision>,
    /// Run this many editions
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=LARGEST))]
    editions: Option<u64>,
    /// End each run at this model time
    #[arg(long, value_name = "T", value_parser = duration, allow_negative_numbers = true)]
    duration: Option<f64>,
    /// Let nothing count before this model time; auto finds it in pilot runs
    #[arg(long, value_name = "T|auto", allow_negative_numbers = true)]
    warmup: Option<Warmup>,
    /// Make the changes of this Scenario block first
    #[arg(long, value_name = "ID")]
    scenario: Option<String>,

    /// Change an attribute for this run only; may be repeated
    #[arg(long, value_name = "ID.ATTRIBUTE=VALUE")]
    set: Vec<Assignment>,
    /// Let HISTORY and the RUN functions read a saved run by this name; may be repeated
    #[arg(long, value_name = "NAME=FILE", value_parser = named_file)]
    with_run: Vec<(String, PathBuf)>,
    /// Use at most this many threads; results stay the same [default: one for each processor]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Stop with an error when more entities than this are inside the model
    #[arg(long, value_name = "N", default_value_t = Options::default().max_entities)]
    max_entities: usize,
    #[command(flatten)]
    access: Access,
}

fn duration(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|time| *time >= 0.0).ok_or("write a time from 0 up, such as 480.5 or 1e6, or Infinity")
}

pub fn time(text: &str) -> Result<f64, &'static str> {
    duration(text).ok().filter(|time| time.is_finite()).ok_or("write a model time from 0 up, such as 480.5")
}

fn named_file(text: &str) -> Result<(String, PathBuf), &'static str> {
    let parts = text.split_once('=').filter(|(name, file)| !name.is_empty() && !file.is_empty());
    parts.map(|(name, file)| (name.into(), file.into())).ok_or("write NAME=FILE, such as Baseline=baseline.ron")
}

impl RunOptions {
    pub fn options(&self) -> Fallible<Options> {
        let mut options = Options::default();
        options.seed = self.seed;
        options.reseed = self.reseed.unwrap_or_default();
        options.replications = self.replications;
        options.precision = self.precision;
        options.editions = self.editions;
        options.duration = self.duration;
        options.warmup = self.warmup;
        options.threads = Some(guard::threads(self.threads));
        options.max_entities = self.max_entities;
        for (name, path) in &self.with_run {
            if options.runs.iter().any(|(other, _)| other == name) {
                let error = Diagnostic::error(format!("--with-run gives the name {name} twice"));
                return Err(Failure::usage(error.help("give each saved run a name of its own")));
            }
            options.runs.push((name.clone(), Arc::new(SavedRun::read(path)?)));
        }
        Ok(options)
    }

    /// A warning for each `--set` of something that is varied.
    pub fn overruled_by(&self, variations: &[study::Variation]) -> Vec<Diagnostic> {
        let is_set = |varied: &&study::Variation| {
            self.set.iter().any(|set| set.id == varied.id && set.attribute == varied.attribute)
        };
        let names = variations.iter().filter(is_set).map(study::Variation::name);
        names.map(|name| Diagnostic::warning(format!("setting {name} changes nothing, as --vary wins"))).collect()
    }

    pub fn load(&self, source: &mut ModelFile) -> Fallible<Model> {
        let model = self.load_with(&[], source)?;
        self.check_precision(&model).map(|()| model)
    }

    /// With further changes after those of the options.
    pub fn load_with(&self, more: &[Assignment], source: &mut ModelFile) -> Fallible<Model> {
        let draft = draft(self.scenario.as_deref(), &[&self.set, more].concat(), &self.access, source)?;
        if let Some(error) = draft.explain_crash().filter(|_| !draft.has_errors()) {
            guard::supervise(|| source.show(&[error]));
        }
        source.accept(Model::from_draft(Arc::new(draft)))
    }

    pub fn check_precision(&self, model: &Model) -> Fallible {
        if self.precision.is_some() && !model.diagram().blocks.iter().any(|block| block.is(types::SUMMARY_STATISTICS)) {
            study::require_statistics(model.diagram(), "make precise").map_err(Failure::usage)?;
        }
        Ok(())
    }
}

pub fn load(set: &[Assignment], access: &Access, source: &mut ModelFile) -> Fallible<Model> {
    let draft = draft(None, set, access, source)?;
    source.accept(Model::from_draft(Arc::new(draft)))
}

/// Makes the changes of `--set` in the text of `source` too, since diagnostics point into that.
fn draft(scenario: Option<&str>, set: &[Assignment], access: &Access, source: &mut ModelFile) -> Fallible<Draft> {
    let draft = access.draft(source);
    // An error in the file may be why an id is missing, and matters more.
    let errors = draft.has_errors().then(|| draft.diagnostics.clone());
    let first = scenario.map_or(Ok(Vec::new()), |id| study::Scenario::named(&draft.diagram, id)?.assignments());
    let draft =
        first.and_then(|first| Assignment::apply_all(&[&first, set].concat(), draft)).map_err(
            |refusal| match errors {
                Some(errors) => source.fail(&errors),
                None => Failure::usage(refusal),
            },
        )?;
    source.text = draft.text.to_string();
    Ok(draft)
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("write a number of seconds above 0, such as 10 or 0.5")
}
