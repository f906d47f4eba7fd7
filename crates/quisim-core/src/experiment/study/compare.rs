//! Student's t-test: of one model against another, and of a model against the real system.

use std::str::FromStr;

use statrs::distribution::{ContinuousCDF as _, StudentsT};

use super::{p_text, statistics};
use crate::base::diagnostic::{Diagnostic, nearest};
use crate::base::value::rounded;
use crate::blocks;
use crate::engine::options::Options;
use crate::graph::{Attributes, Diagram};
use crate::math::stats::{Estimate, Sample, student_t};
use crate::results::precision::LEAST_REPLICATIONS;
use crate::results::{EditionResult, StatisticsView};

/// Of whether a difference is 0. Without an interval, `t` and `p` are NaN.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct TTest {
    pub difference: Estimate,
    pub(crate) alpha: f64,
    pub t: f64,
    pub p: f64,
}

impl TTest {
    pub(super) fn new(difference: Estimate, alpha: f64) -> Self {
        let freedom = difference.units as f64 - 1.0;
        // Going by the half-width keeps the test in step with an interval that was widened for correlation.
        let error = difference.half_width / student_t(alpha, freedom);
        let t = if difference.mean == 0.0 && error == 0.0 { 0.0 } else { difference.mean / error };
        let p = match StudentsT::new(0.0, 1.0, freedom) {
            Ok(law) if !t.is_nan() => 2.0 * law.sf(t.abs()),
            _ => f64::NAN,
        };
        Self { difference, alpha, t, p }
    }

    /// Of a Statistics input's mean less the observed value.
    pub fn against(view: &StatisticsView, input: usize, observed: f64) -> Self {
        let estimate = view.estimate(input);
        Self::new(Estimate { mean: estimate.mean - observed, ..estimate }, view.settings.confidence.alpha)
    }

    /// `None` without an interval.
    pub fn is_significant(&self) -> Option<bool> {
        (!self.p.is_nan()).then_some(self.p < self.alpha)
    }

    /// Tells how `subject` stands to `reference`. Both fit into the middle of a sentence.
    pub fn sentence(&self, subject: &str, reference: &str) -> String {
        let Estimate { mean, half_width, units, .. } = self.difference;
        let direction = if mean < 0.0 { "lower" } else { "higher" };
        let by = Estimate { mean: mean.abs(), ..self.difference };
        let (level, p) = (rounded(100.0 * self.alpha), p_text(self.p).replace('≤', "≤ "));
        let p = if p.starts_with('≤') { format!("p {p}") } else { format!("p = {p}") };
        match self.is_significant() {
            None if units == 0 => "There is no data to compare.".to_owned(),
            None => "Nothing can be said without an interval, which takes at least two replications.".to_owned(),
            Some(false) if half_width == 0.0 => format!("No difference: {subject} equals {reference} in every run."),
            Some(true) if half_width == 0.0 => {
                format!("In every run, {subject} is {direction} than {reference} by {}.", rounded(mean.abs()))
            }
            Some(true) => format!("Significant at {level}%: {subject} is {direction} than {reference} by {by} ({p})."),
            Some(false) => format!(
                "Not significant at {level}%: chance can explain that {subject} is {by} {direction} than {reference} ({p})."
            ),
        }
    }
}

/// A figure in two runs.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Difference {
    pub block: String,
    /// `None` for a figure of the overview.
    pub input: Option<usize>,
    /// What the input measures in the second run, or the key in the overview.
    pub name: String,
    pub first: Estimate,
    pub second: Estimate,
    /// The second less the first, replication by replication.
    pub test: TTest,
    /// Why the two may not be comparable.
    pub caveat: Option<String>,
}

impl Difference {
    /// Such as `wait[0]` or `line.wait`.
    pub fn figure(&self) -> String {
        self.input.map_or_else(|| format!("{}.{}", self.block, self.name), |input| format!("{}[{input}]", self.block))
    }

    pub fn sentence(&self, second: &str, first: &str) -> String {
        let (sentence, pairs) = (self.test.sentence(second, first), self.test.difference.units);
        match pairs > 1 && pairs < self.first.units.max(self.second.units) {
            true => format!("{sentence} That rests on the {pairs} replications that both have."),
            false => sentence,
        }
    }
}

/// For each Statistics input that both have, by its block's id.
pub fn differences(first: &EditionResult, second: &EditionResult) -> Vec<Difference> {
    let mut differences = Vec::new();
    for (_, id, after) in statistics(second) {
        let Some((.., before)) = statistics(first).find(|(_, other, _)| *other == id) else { continue };
        for (input, name) in after.recording.inputs.iter().enumerate().take(before.recording.inputs.len()) {
            let pairs = before.replication_means(input).zip(after.replication_means(input));
            let sample: Sample = pairs.filter_map(|(before, after)| Some(after? - before?)).collect();
            let alpha = before.settings.confidence.alpha;
            let is_unsettled = [before, after].iter().any(|view| view.recording.cut().is_unsettled);
            differences.push(Difference {
                block: id.to_owned(),
                input: Some(input),
                name: name.clone(),
                first: before.estimate(input),
                second: after.estimate(input),
                test: TTest::new(Estimate { is_unsettled, ..sample.estimate(alpha) }, alpha),
                caveat: caveat([before, after], input),
            });
        }
    }
    differences
}

fn caveat(views: [&StatisticsView; 2], input: usize) -> Option<String> {
    let names = views.map(|view| &view.recording.inputs[input]);
    let estimators = views.map(|view| view.settings.batching.estimator);
    let durations = views.map(|view| view.recording.runs.last().map(|run| run.cut.period.unwrap_or(run.duration)));
    let is_cut = views.map(|view| view.warmup > 0.0 || view.recording.cut().period.is_some());
    match durations {
        _ if names[0] != names[1] => Some(format!("{} is compared with {}", names[1], names[0])),
        _ if estimators[0] != estimators[1] => Some("the two blocks are set to compute different figures".to_owned()),
        _ if is_cut[0] != is_cut[1] => Some("only one of the two leaves out a warm-up".to_owned()),
        [Some(first), Some(second)] if first != second => {
            let runs = |duration: f64| match duration.is_finite() {
                true => format!("runs of length {}", rounded(duration)),
                false => "runs without a set length".to_owned(),
            };
            Some(format!("{} are compared with {}", runs(second), runs(first)))
        }
        _ => None,
    }
}

/// Gives the models one global seed, the first that is set, and the larger of their numbers of replications, unless
/// the options say otherwise. A single replication becomes several, as it would allow no test.
pub fn comparison_options(models: &[&Diagram], options: &Options) -> Options {
    let steerings = || models.iter().filter_map(|diagram| Some(diagram.steering()?.1));
    let set = |name: &str| -> Vec<u64> {
        steerings().filter_map(|block| Some(block.setting(name)?.value.number() as u64)).collect()
    };
    let seeds = set("seed");
    let most = set("replications").into_iter().max().filter(|most| *most > 1).unwrap_or(LEAST_REPLICATIONS);
    let are_wired = steerings().filter(|block| block.wire_into("replications").is_some()).count() == models.len();
    Options {
        seed: options.seed.or(seeds.first().copied().filter(|first| seeds.iter().any(|seed| seed != first))),
        fallback_seed: Some(seeds.first().copied().unwrap_or(blocks::default_plan(options).seed)),
        replications: options.replications.or((!are_wired).then_some(most)),

        ..options.clone()
    }
}

/// `ID[INPUT]=VALUE`: what was measured in the real system.
#[derive(Clone, Debug, PartialEq)]
pub struct Observation {
    pub block: String,
    pub input: usize,
    pub value: f64,
}

impl FromStr for Observation {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (name, value) = text.split_once('=')?;
            let (block, input) = name.trim().split_once('[').unwrap_or((name, "0]"));
            let value = value.trim().parse().ok().filter(|value: &f64| value.is_finite())?;
            Some(Self { block: block.trim().to_owned(), input: input.strip_suffix(']')?.trim().parse().ok()?, value })
        };
        parse().ok_or("write ID[INPUT]=VALUE, such as wait[0]=412.5; inputs count from 0")
    }
}

impl Observation {
    pub fn check(&self, diagram: &Diagram) -> Result<(), Diagnostic> {
        let Self { block: id, input, .. } = self;
        let estimating = || diagram.blocks.iter().filter(|block| blocks::estimate_count(block) > 0);
        match estimating().find(|block| block.id == *id).map(blocks::estimate_count) {
            Some(count) if *input < count => Ok(()),
            Some(count) => Err(Diagnostic::error(format!("{id} has no input {input}"))
                .help(format!("its inputs are 0 to {}", count - 1))),
            None => {
                let error = Diagnostic::error(format!("no Statistics block has the id {id}"));
                Err(error.guess(nearest(id, estimating().map(|block| block.id.as_str()))))
            }
        }
    }

    pub fn test(&self, edition: &EditionResult) -> Option<TTest> {
        let (.., view) =
            statistics(edition).find(|(_, id, view)| *id == self.block && self.input < view.recording.inputs.len())?;
        Some(TTest::against(view, self.input, self.value))
    }
}
