//! The designs that have been looked at, their runs, and what those have cost.

use std::collections::HashMap;

use super::{Goal, Optimization};
use crate::base::diagnostic::Diagnostic;
use crate::base::value::Datum;
use crate::engine::options::Options;
use crate::experiment::study::trial::{self, ItemWatch, Trial};
use crate::experiment::study::{Watch, settings};
use crate::experiment::theory::Theory;
use crate::math::stats::Sample;
use crate::results::warmup::{Cut, Warmup};

/// The replications of each batch before the shortlist.
pub(super) const SCREENING_BATCHES: [u64; 5] = [4, 4, 8, 16, 32];
/// Sets the batches' streams apart from each other, and from those of pilot runs and of any reseed that people type.
const SALT: u64 = 0xd1b5_4a32_d192_ed03;

/// For each variation, the index of a value.
pub(super) type Place = Vec<usize>;

/// A design's replications on one sequence of batches.
#[derive(Clone, Default)]
pub(super) struct Runs {
    /// By response, with NaN where a replication has no data.
    values: Vec<Vec<f64>>,
    pub batches: usize,
    /// The first batch's, which the later ones keep.
    pub cut: Option<Cut>,
    pub warnings: Vec<Diagnostic>,
    pub basis: Vec<String>,
}

impl Runs {
    pub fn of(&self, response: usize) -> &[f64] {
        self.values.get(response).map_or(&[], Vec::as_slice)
    }

    pub fn count(&self) -> u64 {
        self.of(0).len() as u64
    }

    pub fn sample(&self, response: usize) -> Sample {
        trial::sample(self.of(response))
    }

    pub fn mean(&self, response: usize) -> f64 {
        self.sample(response).mean().unwrap_or(f64::NAN)
    }

    pub fn loss(&self, goal: &Goal) -> f64 {
        goal.loss(self.mean(0))
    }

    /// The largest relative excess of a mean over its limit: 0 or less if the design seems feasible.
    pub fn excess(&self, goal: &Goal) -> f64 {
        let excesses = (1..).zip(&goal.constraints).map(|(response, it)| it.relative_excess(self.mean(response)));
        excesses.fold(f64::NEG_INFINITY, f64::max)
    }

    pub fn add(&mut self, batch: Batch) {
        self.values.resize(batch.values.len(), Vec::new());
        self.values.iter_mut().zip(batch.values).for_each(|(values, more)| values.extend(more));
        if self.batches == 0 {
            (self.cut, self.warnings, self.basis) = (Some(batch.cut), batch.warnings, batch.basis);
        }
        self.batches += 1;
    }
}

pub(super) struct Batch {
    values: Vec<Vec<f64>>,
    cut: Cut,
    seed: u64,
    is_overloaded: bool,
    warnings: Vec<Diagnostic>,
    basis: Vec<String>,
}

/// What has come of asking for a batch.
pub(super) enum Attempt {
    Ran(Batch),
    /// By theory, so that nothing was run. With the sum of the loads that are 1 or more.
    Overloaded(f64),
    Failed(Diagnostic),
    Interrupted,
}

/// Which random numbers a batch has, and how many replications.
#[derive(Clone, Copy)]
pub(super) struct Round {
    pub is_fresh: bool,
    pub batch: usize,
    pub size: u64,
}

#[derive(Default)]
pub(super) struct Design {
    pub place: Place,
    pub runs: Runs,
    pub is_forbidden: bool,
    /// Above 0 if a line grows without end, and the higher the further it is from keeping up.
    pub overload: f64,
    pub failure: Option<Diagnostic>,
}

pub(super) struct Designs<'a> {
    pub study: &'a Optimization,
    pub goal: &'a Goal,
    watch: &'a Watch<'a>,
    /// In the order in which they were met.
    pub all: Vec<Design>,
    indices: HashMap<Place, usize>,
    pub spent: u64,
    pub seed: u64,
    pub is_interrupted: bool,
    pub allows_overload: bool,
    /// With a warm-up of "auto", screening takes the first design's for all.
    screening_cut: Option<Cut>,
    /// The best so far, in words.
    news: String,
}

impl<'a> Designs<'a> {
    pub fn new(study: &'a Optimization, watch: &'a Watch<'a>) -> Self {
        let (all, indices, screening_cut, news) = Default::default();
        let seed = study.options.seed.or(study.options.fallback_seed).unwrap_or_default();
        let goal = &study.goal;
        Self {
            study,
            goal,
            watch,
            all,
            indices,
            spent: 0,
            seed,
            is_interrupted: false,
            allows_overload: false,
            screening_cut,
            news,
        }
    }

    pub fn values(&self, design: usize) -> Vec<Datum> {
        self.goal.variations.iter().zip(&self.all[design].place).map(|(it, &index)| it.values[index].clone()).collect()
    }

    pub fn name(&self, design: usize) -> String {
        settings(self.goal.names(), &self.values(design))
    }

    pub fn runs(&self, design: usize) -> &Runs {
        &self.all[design].runs
    }

    /// Whether nothing rules it out so far.
    pub fn is_open(&self, design: usize) -> bool {
        let design = &self.all[design];
        !design.is_forbidden && design.failure.is_none() && (design.overload == 0.0 || self.allows_overload)
    }

    pub fn is_usable(&self, design: usize) -> bool {
        self.is_open(design) && self.runs(design).batches > 0
    }

    pub fn usable(&self) -> impl Iterator<Item = usize> {
        (0..self.all.len()).filter(|&design| self.is_usable(design))
    }

    /// The first failure, if no design has anything else to show.
    pub fn sole_failure(&self) -> Option<Diagnostic> {
        let (design, failure) =
            self.all.iter().enumerate().find_map(|(index, it)| Some((index, it.failure.clone()?)))?;
        (!self.is_interrupted && self.usable().next().is_none()).then(|| trial::placed(failure, &self.name(design)))
    }

    /// The runs that are left of a share of the budget.
    pub fn left(&self, share: f64) -> u64 {
        if self.is_interrupted { 0 } else { ((self.goal.budget as f64 * share) as u64).saturating_sub(self.spent) }
    }

    /// The design at a place. A new one is held against the requirements.
    pub fn at(&mut self, place: Place) -> Result<usize, Diagnostic> {
        if let Some(&known) = self.indices.get(&place) {
            return Ok(known);
        }
        let index = self.all.len();
        self.indices.insert(place.clone(), index);
        self.all.push(Design { place, ..Design::default() });
        let values = self.values(index);
        for requirement in &self.study.requirements {
            self.all[index].is_forbidden = self.all[index].is_forbidden || !requirement.allows(&values)?;
        }
        self.is_interrupted |= (self.watch)(self.spent as f64 / self.goal.budget as f64, &self.news).is_break();
        Ok(index)
    }

    /// Gives the designs so many batches of screening, in their order, as far as a share of the budget goes.
    pub fn screen(&mut self, designs: &[usize], batches: usize, share: f64) {
        // So many designs run between two bits of news.
        const LOT: usize = 256;
        let is_auto =
            self.study.options.warmup.unwrap_or_else(|| Warmup::of(self.study.model.diagram())) == Warmup::Auto;
        for (batch, &size) in SCREENING_BATCHES.iter().enumerate().take(batches) {
            let mut due: Vec<usize> =
                designs.iter().copied().filter(|&it| self.is_open(it) && self.runs(it).batches == batch).collect();
            let mut seen = std::collections::HashSet::new();
            due.retain(|&design| seen.insert(design));
            while !due.is_empty() && self.left(share) >= size {
                let lot = if is_auto && self.screening_cut.is_none() { 1 } else { LOT };
                let lot = due.drain(..lot.min(due.len()).min((self.left(share) / size) as usize));
                let lot: Vec<_> = lot.map(|design| (design, self.screening_cut)).collect();
                for (&(design, _), attempt) in lot.iter().zip(self.run(&lot, Round { is_fresh: false, batch, size })) {
                    self.take(design, attempt);
                }
                let seem_feasible = self.usable().filter(|&design| self.runs(design).excess(self.goal) <= 0.0);
                let losses = seem_feasible.map(|design| (design, self.runs(design).loss(self.goal)));
                if let Some((best, loss)) = losses.min_by(|a, b| a.1.total_cmp(&b.1)) {
                    self.tell("Best so far", best, self.goal.loss(loss));
                }
            }
        }
    }

    pub fn tell(&mut self, words: &str, design: usize, objective: f64) {
        self.news = format!(
            "{words}: {} {} with {}",
            self.goal.objective,
            crate::base::value::rounded(objective),
            self.name(design)
        );
    }

    fn take(&mut self, index: usize, attempt: Attempt) {
        let design = &mut self.all[index];
        match attempt {
            Attempt::Ran(batch) => {
                self.screening_cut.get_or_insert(Cut { is_unsettled: false, ..batch.cut });
                design.overload = design.overload.max(f64::from(batch.is_overloaded));
                design.runs.add(batch);
                let mut responses = self.study.responses.iter().enumerate();
                design.failure = responses.find(|(index, _)| design.runs.mean(*index).is_nan()).map(|(_, response)| {
                    Diagnostic::error(format!("{} has no data", response.name))
                        .help("lengthen the runs, or choose another figure")
                });
            }
            Attempt::Overloaded(load) => design.overload = 1.0 + load,
            Attempt::Failed(failure) => design.failure = Some(failure),
            Attempt::Interrupted => {}
        }
    }

    /// One batch of each design, with its warm-up if that is known.
    pub fn run(&mut self, designs: &[(usize, Option<Cut>)], round: Round) -> Vec<Attempt> {
        let stream = 2 * round.batch as u64 + 1 + u64::from(round.is_fresh);
        let reseed = self.study.options.reseed.wrapping_add(SALT.wrapping_mul(stream));
        let options = Options { reseed, replications: Some(round.size), ..self.study.options.clone() };
        let (cost, budget) = ((round.size * designs.len() as u64) as f64, self.goal.budget as f64);
        let watch = |done: f64| (self.watch)((self.spent as f64 + done * cost) / budget, &self.news);
        let work = |&(design, cut): &(usize, Option<Cut>), options: &Options, watch: &mut ItemWatch| {
            self.attempt(design, cut, options, watch).unwrap_or_else(Attempt::Failed)
        };
        let attempts = trial::each(designs, &options, &watch, work, |_| false);
        let attempts: Vec<Attempt> = attempts.into_iter().map(|it| it.unwrap_or(Attempt::Interrupted)).collect();
        for attempt in &attempts {
            match attempt {
                Attempt::Ran(batch) => (self.spent, self.seed) = (self.spent + round.size, batch.seed),
                Attempt::Failed(_) => self.spent += 1,
                Attempt::Interrupted => self.is_interrupted = true,
                Attempt::Overloaded(_) => {}
            }
        }
        attempts
    }

    fn attempt(
        &self,
        design: usize,
        cut: Option<Cut>,
        options: &Options,
        watch: &mut ItemWatch,
    ) -> Result<Attempt, Diagnostic> {
        let values = self.values(design);
        let assignments: Vec<_> =
            self.goal.variations.iter().zip(&values).map(|(it, value)| it.assignment(value)).collect();
        let model = self.study.model.with_assignments(&assignments)?;
        if !self.allows_overload && self.runs(design).batches == 0 {
            let stations = Theory::of(model.diagram()).stations;
            let load: f64 = stations.iter().filter_map(|station| station.endless_line.and(station.load)).sum();
            if load > 0.0 {
                return Ok(Attempt::Overloaded(load));
            }
        }
        let trial = Trial::run(&model, options, cut, watch)?;
        if trial.outcome.is_partial {
            return Ok(Attempt::Interrupted);
        }
        // A model that ends its experiment early must not shift the later batches' pairs.
        let filled = |mut values: Vec<f64>| {
            values.resize(options.replications.unwrap_or(0) as usize, f64::NAN);
            values
        };
        Ok(Attempt::Ran(Batch {
            values: self.study.responses.iter().map(|response| filled(trial.values(response))).collect(),
            cut: trial.cut(),
            seed: trial.outcome.seed,
            is_overloaded: trial.is_overloaded,
            warnings: trial::warnings_of(&trial.outcome),
            basis: trial.outcome.basis(),
        }))
    }
}
