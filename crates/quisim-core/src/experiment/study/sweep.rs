//! Runs a model for every combination of some attributes' values.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::trial::{self, ItemWatch, Watch};
use super::variation::{self, MOST_COMBINATIONS};
use super::{Shard, Variation, has_statistics, require_figures, shown, statistics};
use crate::base::diagnostic::Diagnostic;
use crate::base::value::Datum;
use crate::engine::options::Options;
use crate::experiment::Experiment;
use crate::io::table::{ResultTable, Row};
use crate::math::stats::Estimate;
use crate::model::{Assignment, Model};
use crate::results::Outcome;
use crate::results::overview::Settings;

pub(super) const COLUMNS: [&str; 6] = ["block", "input", "mean", "halfWidth", "replications", "figure"];
/// The conclusion speaks of so many figures.
const MOST_TOLD: usize = 6;

/// The first variation changes slowest.
#[derive(Clone)]
pub struct Sweep {
    pub(super) model: Model,
    pub(super) options: Options,
    pub(super) variations: Vec<Variation>,
    /// About the variations themselves.
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Swept {
    /// Such as `teller.capacity`.
    pub varied: Vec<String>,
    /// In the order of the combinations.
    pub points: Vec<Point>,
    /// The global seed, unless it was varied.
    pub seed: Option<u64>,
    /// It was broken off, and has only the combinations that had finished.
    pub is_partial: bool,
    /// Steering's `active` has ended a combination, so that more replications would bring none.
    pub is_stopped: bool,
    pub warnings: Vec<Diagnostic>,
    /// What the first combination's figures rest on.
    pub basis: Vec<String>,
}

/// One figure in one combination.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub(crate) combination: usize,
    pub values: Vec<Datum>,
    pub block: String,
    /// `None` for a figure of the overview.
    pub input: Option<usize>,
    /// What the input measures, or the key in the overview.
    pub figure: String,
    pub mean: f64,
    pub half_width: f64,
    pub replications: u64,
    pub is_unsettled: bool,
}

impl Sweep {
    /// A model without Statistics is swept by its overview, whether the options ask for that or not.
    pub fn new(model: &Model, options: &Options, variations: Vec<Variation>) -> Result<Self, Diagnostic> {
        let diagram = model.diagram();
        require_figures(diagram, "sweep")?;
        let count = variations.iter().fold(1_usize, |count, variation| count.saturating_mul(variation.values.len()));
        if count > MOST_COMBINATIONS {
            return Err(Diagnostic::error(variation::too_many()));
        }
        let warnings = variation::check(model, options, &variations)?;
        let overview = options.overview.or_else(|| (!has_statistics(diagram)).then(|| Settings::of(diagram)));
        let options = Options { overview, ..super::seeded(options) };
        Ok(Self { model: model.clone(), options, variations, warnings })
    }

    pub(crate) fn combinations(&self) -> usize {
        self.variations.iter().map(|variation| variation.values.len()).product()
    }

    fn values(&self, mut combination: usize) -> Vec<Datum> {
        let mut values = Vec::new();
        for Variation { values: all, .. } in self.variations.iter().rev() {
            values.insert(0, all[combination % all.len()].clone());
            combination /= all.len();
        }
        values
    }

    /// The failure is that of the first combination that fails.
    pub fn run(&self, shard: Shard, watch: &Watch) -> Result<Swept, Diagnostic> {
        let mine: Vec<usize> = (0..self.combinations()).filter(|&combination| shard.has(combination)).collect();
        let run = |&combination: &usize, options: &Options, watch: &mut ItemWatch| {
            let part = self.run_one(combination, options, watch);
            part.map(|part| (combination, part)).map_err(|failure| trial::placed(failure, &self.name(combination)))
        };
        let parts = trial::each(&mine, &self.options, &|done| watch(done, ""), run, Result::is_err);
        let parts = parts.into_iter().flatten().collect::<Result<Vec<(usize, Swept)>, _>>()?;
        let warnings = parts.iter().flat_map(|(combination, part)| part.warnings.iter().map(|it| (*combination, it)));
        let warnings = trial::gathered(warnings, |combination| self.name(combination));
        let parts: Vec<Swept> = parts.into_iter().map(|(_, part)| part).collect();
        let first = parts.first();
        Ok(Swept {
            varied: self.variations.iter().map(Variation::name).collect(),
            seed: first.and_then(|first| first.seed.filter(|_| parts.iter().all(|part| part.seed == first.seed))),
            is_partial: parts.len() < mine.len() || parts.iter().any(|part| part.is_partial),
            is_stopped: parts.iter().any(|part| part.is_stopped),
            warnings,
            basis: first.map(|first| first.basis.clone()).unwrap_or_default(),
            points: parts.into_iter().flat_map(|part| part.points).collect(),
        })
    }

    fn name(&self, combination: usize) -> String {
        variation::settings(self.variations.iter().map(Variation::name), &self.values(combination))
    }

    fn run_one(&self, combination: usize, options: &Options, watch: &mut ItemWatch) -> Result<Swept, Diagnostic> {
        let values = self.values(combination);
        let assignments: Vec<Assignment> =
            (self.variations.iter().zip(&values)).map(|(variation, value)| variation.assignment(value)).collect();
        let model = self.model.with_assignments(&assignments)?;
        let mut experiment = Experiment::new(&model, options);
        experiment.run_to_end(&mut |experiment| watch(experiment.progress().fraction));
        if let Some(failure) = experiment.failure() {
            return Err(failure.diagnostic);
        }
        let outcome = experiment.outcome();
        Ok(Swept {
            points: if outcome.is_partial { Vec::new() } else { points(combination, &values, &outcome) },
            seed: Some(outcome.seed),
            is_partial: outcome.is_partial,
            is_stopped: outcome.is_stopped(),
            warnings: trial::warnings_of(&outcome),
            basis: outcome.basis(),
            varied: Vec::new(),
        })
    }
}

fn points(combination: usize, values: &[Datum], outcome: &Outcome) -> Vec<Point> {
    let Some(edition) = outcome.editions.last() else { return Vec::new() };
    let point = |block: &str, input: Option<usize>, figure: &str, estimate: Estimate| Point {
        combination,
        values: values.to_vec(),
        block: block.to_owned(),
        input,
        figure: figure.to_owned(),
        mean: estimate.mean,
        half_width: estimate.half_width,
        replications: edition.replications,
        is_unsettled: estimate.is_unsettled,
    };
    let mut points = Vec::new();
    for (_, id, view) in statistics(edition) {
        points.extend(view.estimates().enumerate().map(|(input, (name, it))| point(id, Some(input), name, it)));
    }
    for block in edition.overview.iter().flat_map(|overview| &overview.blocks) {
        points.extend(block.shown().map(|reading| point(&block.id, None, reading.figure.key(), reading.estimate())));
    }
    points
}

impl Point {
    /// Such as `wait[0]` or `line.wait`.
    pub fn name(&self) -> String {
        match self.input {
            Some(input) => format!("{}[{input}]", self.block),
            None => format!("{}.{}", self.block, self.figure),
        }
    }

    pub fn estimate(&self) -> Estimate {
        Estimate { is_unsettled: self.is_unsettled, ..Estimate::new(self.mean, self.half_width, self.replications) }
    }

    pub(super) fn row(&self) -> Row {
        let numbers =
            [self.input.map_or(f64::NAN, |input| input as f64), self.mean, self.half_width, self.replications as f64];
        let results = [self.block.as_str().into()].into_iter().chain(numbers.map(Datum::from));
        self.values.iter().cloned().chain(results).chain([self.figure.as_str().into()]).collect()
    }
}

fn marked<'a>(table: ResultTable, points: impl Iterator<Item = &'a Point>) -> ResultTable {
    let unsettled: Vec<bool> = points.map(|point| point.is_unsettled).collect();
    table.marked(unsettled.contains(&true), move |row, _| unsettled[row])
}

impl Swept {
    /// The points of each figure.
    pub fn by_input(&self) -> Vec<Vec<&Point>> {
        let (mut inputs, mut places) = (Vec::new(), HashMap::new());
        for point in &self.points {
            let place = *places.entry(point.name()).or_insert(inputs.len());
            inputs.resize_with(places.len(), Vec::new);
            inputs[place].push(point);
        }
        inputs
    }

    pub(super) fn columns(&self) -> impl Iterator<Item = &str> {
        self.varied.iter().map(String::as_str).chain(COLUMNS)
    }

    /// One of [`Swept::by_input`], named after the input rather than with columns for it.
    pub fn table_of(&self, points: &[&Point]) -> ResultTable {
        let row = |point: &&Point| {
            let mut row = point.row();
            row.pop();
            row.drain(self.varied.len()..self.varied.len() + 2);
            row
        };
        let columns = self.varied.iter().map(String::as_str).chain(["mean", "±", "replications"]);
        marked(ResultTable::new(&points[0].name(), columns, points.iter().map(row).collect()), points.iter().copied())
    }

    pub(super) fn conclusion(&self) -> Vec<String> {
        let range = |points: Vec<&Point>| {
            let known = || points.iter().filter(|point| !point.mean.is_nan());
            let order = |a: &&&Point, b: &&&Point| a.mean.total_cmp(&b.mean);
            let (low, high) = (known().min_by(order)?, known().max_by(order)?);
            let [from, to] = [low, high].map(|it| {
                format!("{}, with {}", shown(&it.estimate()), variation::settings(self.varied.clone(), &it.values))
            });
            Some(match low.mean == high.mean {
                true => format!("{} is {} in every combination.", low.name(), shown(&low.estimate())),
                false => format!("{} ranges from {from}, to {to}.", low.name()),
            })
        };
        let partial = self.is_partial.then(|| "The sweep was interrupted, so combinations are missing.".to_owned());
        partial.into_iter().chain(self.by_input().into_iter().filter_map(range).take(MOST_TOLD)).collect()
    }

    pub fn table(&self) -> ResultTable {
        marked(
            ResultTable::new("sweep", self.columns(), self.points.iter().map(Point::row).collect()),
            self.points.iter(),
        )
    }
}
