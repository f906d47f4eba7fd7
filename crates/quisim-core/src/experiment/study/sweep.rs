//! Runs a model for every combination of some attributes' values.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use serde::{Deserialize, Serialize};

use super::shard::Shard;
use super::variation::{self, MOST_COMBINATIONS, Variation};
use super::{require_statistics, statistics};
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::base::value::{Datum, rounded};
use crate::blocks;
use crate::blocks::types;
use crate::engine::options::Options;
use crate::experiment::Experiment;
use crate::host::{self, stack::STACK_BYTES};
use crate::io::table::{ResultTable, Row};
use crate::math::stats::Estimate;
use crate::model::{Assignment, Model};
use crate::results::Outcome;

pub(super) const COLUMNS: [&str; 5] = ["block", "input", "mean", "halfWidth", "replications"];
/// Of each attribute, so many values are tried before anything runs.
const VALUES_CHECKED: usize = 20;
/// A whole combination, in the unit of progress.
const WHOLE: f64 = 1e6;

/// Is told the share of the work that is done, from any thread, and says whether to go on.
type Watch<'a> = dyn Fn(f64) -> ControlFlow<()> + Sync + 'a;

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
}

/// One Statistics input in one combination.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    pub(crate) combination: usize,
    pub values: Vec<Datum>,
    pub block: String,
    pub input: usize,
    pub mean: f64,
    pub half_width: f64,
    pub replications: u64,
    pub is_unsettled: bool,
}

impl Sweep {
    pub fn new(model: &Model, options: &Options, variations: Vec<Variation>) -> Result<Self, Diagnostic> {
        require_statistics(model.diagram(), "sweep")?;
        let count = variations.iter().fold(1_usize, |count, variation| count.saturating_mul(variation.values.len()));
        if count > MOST_COMBINATIONS {
            return Err(Diagnostic::error(variation::too_many()));
        }
        let mut warnings = Vec::new();
        for (index, variation) in variations.iter().enumerate() {
            if variations[..index].iter().any(|earlier| earlier.name() == variation.name()) {
                return Err(Diagnostic::error(format!("{} is varied twice", variation.name()))
                    .help("list all its values at once"));
            }
            for value in variation.values.iter().take(VALUES_CHECKED).chain(variation.values.last()) {
                let draft = Assignment::apply_all(&[variation.assignment(value)], model.draft().clone())?;
                let is_new = |warning: &Diagnostic| warning.span.is_none() && !model.warnings().contains(warning);
                warnings.extend(draft.diagnostics.into_iter().filter(is_new));
            }
            warnings.extend(overruled(model, options, variation));
        }
        warnings.dedup();
        // Without this, each combination of a model that has no seed would take another from the clock.
        let options =
            Options { fallback_seed: Some(blocks::default_plan(options).seed), overview: None, ..options.clone() };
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
        let threads = self.options.threads.unwrap_or_else(|| host::current().processors()).clamp(1, 256);
        let at_once = threads.min(mine.len()).max(1);
        let options = Options { threads: Some(threads.div_ceil(at_once)), ..self.options.clone() };
        let (is_over, work_done) = (AtomicBool::new(false), AtomicU64::new(0));
        let run = |&combination: &usize| {
            let mut reported = 0;
            let finished = self.run_one(combination, &options, &mut |fraction| {
                let more = ((fraction * WHOLE) as u64).saturating_sub(reported);
                reported += more;
                watch((work_done.fetch_add(more, Relaxed) + more) as f64 / WHOLE / mine.len() as f64)
            });
            is_over.fetch_or(!finished.as_ref().is_ok_and(|part| !part.is_partial), Relaxed);
            (combination, finished)
        };
        let unless_over = |combination: &usize| (!is_over.load(Relaxed)).then(|| run(combination));
        let parts = host::map(&mine, at_once, STACK_BYTES, unless_over);
        let placed = |(combination, part): (usize, Result<Swept, Diagnostic>)| {
            part.map_err(|failure| self.placed(failure, combination, 0))
        };
        let parts = parts.into_iter().flatten().map(placed).collect::<Result<Vec<Swept>, _>>()?;
        let warnings = self.warnings_of(mine.iter().copied().zip(&parts));
        Ok(Swept {
            varied: self.variations.iter().map(Variation::name).collect(),
            seed: parts
                .first()
                .and_then(|first| first.seed.filter(|_| parts.iter().all(|part| part.seed == first.seed))),
            is_partial: is_over.into_inner(),
            is_stopped: parts.iter().any(|part| part.is_stopped),
            warnings,
            points: parts.into_iter().flat_map(|part| part.points).collect(),
        })
    }

    /// Says which combination it is about, and how many others.
    fn placed(&self, diagnostic: Diagnostic, combination: usize, others: usize) -> Diagnostic {
        let settings = self.variations.iter().zip(self.values(combination));
        let settings: Vec<String> =
            settings.map(|(variation, value)| format!("{}={value}", variation.name())).collect();
        let others = if others > 0 { format!(" (and {others} more)") } else { String::new() };
        let message = format!("with {}{others}: {}", settings.join(" and "), diagnostic.message);
        Diagnostic { message, span: None, fix: None, ..diagnostic }
    }

    /// Each once, however many combinations give it.
    fn warnings_of<'a>(&self, parts: impl Iterator<Item = (usize, &'a Swept)>) -> Vec<Diagnostic> {
        let mut found: Vec<(&Diagnostic, usize, usize)> = Vec::new();
        for (combination, part) in parts {
            for warning in &part.warnings {
                match found.iter().position(|(known, ..)| known.message == warning.message) {
                    Some(place) => found[place].2 += 1,
                    None => found.extend((found.len() < limits::DIAGNOSTICS).then_some((warning, combination, 0))),
                }
            }
        }
        found.into_iter().map(|(warning, first, others)| self.placed(warning.clone(), first, others)).collect()
    }

    fn run_one(
        &self,
        combination: usize,
        options: &Options,
        watch: &mut dyn FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Swept, Diagnostic> {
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
        // A place in the changed text would be the wrong one in the user's.
        let unplaced = |warning: &Diagnostic| Diagnostic { span: None, ..warning.clone() };
        let mut warnings: Vec<Diagnostic> = outcome.warnings.iter().map(unplaced).collect();
        warnings.extend(outcome.editions.last().and_then(|edition| {
            let duration = rounded(edition.cut.lengthened?);
            Some(Diagnostic::warning(format!("the runs were lengthened to a duration of {duration}")))
        }));
        if outcome.editions.len() > 1 {
            let warning = Diagnostic::warning("the model has several editions, of which a sweep reports the last");
            warnings.push(warning.help("vary what the editions change, and run one edition"));
        }
        let points = if outcome.is_partial { Vec::new() } else { points(combination, &values, &outcome) };
        let (is_partial, is_stopped) = (outcome.is_partial, outcome.is_stopped());
        Ok(Swept { points, seed: Some(outcome.seed), is_partial, is_stopped, warnings, varied: Vec::new() })
    }
}

fn overruled(model: &Model, options: &Options, variation: &Variation) -> Option<Diagnostic> {
    let is_steering = model.diagram().blocks[model.diagram().find(&variation.id)?].is(types::STEERING);
    let is_given = match variation.attribute.as_str() {
        "seed" => options.seed.is_some(),
        "replications" => options.replications.is_some(),
        "editions" => options.editions.is_some(),
        "duration" => options.duration.is_some(),
        "warmup" => options.warmup.is_some(),
        _ => false,
    };
    let message = format!("varying {} changes nothing, as --{} wins", variation.name(), variation.attribute);
    (is_steering && is_given).then(|| Diagnostic::warning(message))
}

fn points(combination: usize, values: &[Datum], outcome: &Outcome) -> Vec<Point> {
    let Some(edition) = outcome.editions.last() else { return Vec::new() };
    let inputs =
        statistics(edition).flat_map(|(_, id, view)| view.estimates().enumerate().map(move |input| (id, input)));
    let point = |(id, (input, (_, estimate))): (&str, (usize, (&str, Estimate)))| Point {
        combination,
        values: values.to_vec(),
        block: id.to_owned(),
        input,
        mean: estimate.mean,
        half_width: estimate.half_width,
        replications: edition.replications,
        is_unsettled: estimate.is_unsettled,
    };
    inputs.map(point).collect()
}

impl Point {
    /// Such as `wait[0]`.
    pub fn name(&self) -> String {
        format!("{}[{}]", self.block, self.input)
    }

    pub fn estimate(&self) -> Estimate {
        Estimate { is_unsettled: self.is_unsettled, ..Estimate::new(self.mean, self.half_width, self.replications) }
    }

    pub(super) fn row(&self) -> Row {
        let numbers = [self.input as f64, self.mean, self.half_width, self.replications as f64];
        self.values.iter().cloned().chain([self.block.as_str().into()]).chain(numbers.map(Datum::from)).collect()
    }
}

fn marked<'a>(table: ResultTable, points: impl Iterator<Item = &'a Point>) -> ResultTable {
    let unsettled: Vec<bool> = points.map(|point| point.is_unsettled).collect();
    table.marked(unsettled.contains(&true), move |row, _| unsettled[row])
}

impl Swept {
    /// The points of each Statistics input.
    pub fn by_input(&self) -> Vec<Vec<&Point>> {
        let (mut inputs, mut places) = (Vec::new(), HashMap::new());
        for point in &self.points {
            let place = *places.entry((&point.block, point.input)).or_insert(inputs.len());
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
            row.drain(self.varied.len()..self.varied.len() + 2);
            row
        };
        let columns = self.varied.iter().map(String::as_str).chain(["mean", "±", "replications"]);
        marked(ResultTable::new(&points[0].name(), columns, points.iter().map(row).collect()), points.iter().copied())
    }

    pub fn table(&self) -> ResultTable {
        marked(
            ResultTable::new("sweep", self.columns(), self.points.iter().map(Point::row).collect()),
            self.points.iter(),
        )
    }
}
