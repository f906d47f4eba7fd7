//! One variant of a model, run for a study, and many of them at once.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::response::{Response, Source};
use super::statistics;
use crate::base::diagnostic::Diagnostic;
use crate::base::value::rounded;
use crate::engine::options::Options;
use crate::experiment::{Experiment, FigureLog};
use crate::host;
use crate::host::stack::STACK_BYTES;
use crate::math::stats::Sample;
use crate::model::Model;
use crate::results::Outcome;
use crate::results::warmup::Cut;

/// One item of [`each`], in the unit of progress.
const WHOLE: f64 = 1e6;

/// Is told the share of the work that is done and what is known so far, from any thread, and says whether to go on.
pub type Watch<'a> = dyn Fn(f64, &str) -> ControlFlow<()> + Sync + 'a;
pub(super) type ItemWatch<'a> = dyn FnMut(f64) -> ControlFlow<()> + 'a;

/// An outcome with the overview's figures of each replication, which paired differences need.
pub struct Trial {
    pub outcome: Outcome,
    figures: FigureLog,
    /// Theory or the runs have shown a line that grows without end.
    pub(super) is_overloaded: bool,
}

impl Trial {
    /// Runs an experiment that has not begun.
    pub fn of(experiment: &mut Experiment, watch: &mut crate::experiment::Watch) -> Self {
        experiment.figure_log = Some(FigureLog::new());
        experiment.run_to_end(watch);
        Self {
            outcome: experiment.outcome(),
            figures: experiment.figure_log.take().unwrap_or_default(),
            is_overloaded: experiment.diagnosis.knows_endless_line(),
        }
    }

    /// `cut` spares a warm-up of "auto" its pilot runs.
    pub(super) fn run(
        model: &Model,
        options: &Options,
        cut: Option<Cut>,
        watch: &mut ItemWatch,
    ) -> Result<Self, Diagnostic> {
        let mut experiment = Experiment::new(model, options);
        experiment.known_cut = cut;
        let trial = Self::of(&mut experiment, &mut |experiment| watch(experiment.progress().fraction));
        experiment.failure().map_or(Ok(trial), |failure| Err(failure.diagnostic))
    }

    /// One for each replication of the last edition, and NaN for one without data.
    pub(super) fn values(&self, response: &Response) -> Vec<f64> {
        let Some(edition) = self.outcome.editions.last() else { return Vec::new() };
        let values = match response.source {
            Source::Input(input) => statistics(edition)
                .find(|(_, id, view)| *id == response.block && input < view.recording.inputs.len())
                .map(|(.., view)| view.replication_means(input).map(|mean| mean.unwrap_or(f64::NAN)).collect()),
            Source::Overview(figure) => (edition.blocks.iter().position(|block| block.id == response.block))
                .and_then(|block| self.figures.get(&(block, figure.key())).cloned()),
        };
        values.unwrap_or_default()
    }

    pub(super) fn cut(&self) -> Cut {
        self.outcome.editions.last().map(|edition| edition.cut).unwrap_or_default()
    }
}

/// Those of a variant's run, without their places, which lie in the changed text and not in the user's.
pub(super) fn warnings_of(outcome: &Outcome) -> Vec<Diagnostic> {
    let unplaced = |warning: &Diagnostic| Diagnostic { span: None, ..warning.clone() };
    let mut warnings: Vec<Diagnostic> = outcome.warnings.iter().map(unplaced).collect();
    warnings.extend(outcome.editions.last().and_then(|edition| {
        let duration = rounded(edition.cut.lengthened?);
        Some(Diagnostic::warning(format!("the runs were lengthened to a duration of {duration}")))
    }));
    if outcome.editions.len() > 1 {
        let warning = Diagnostic::warning("the model has several editions, of which the last is reported");
        warnings.push(warning.help("vary what the editions change, and run one edition"));
    }
    warnings
}

/// Says which variant a diagnostic is about.
pub(super) fn placed(diagnostic: Diagnostic, variant: &str) -> Diagnostic {
    Diagnostic { message: format!("with {variant}: {}", diagnostic.message), span: None, fix: None, ..diagnostic }
}

/// Each warning once, however many variants give it. `name` tells what the first of them is called.
pub(super) fn gathered<'a, T>(
    warnings: impl Iterator<Item = (T, &'a Diagnostic)>,
    name: impl Fn(T) -> String,
) -> Vec<Diagnostic> {
    let mut found: Vec<(&Diagnostic, T, usize)> = Vec::new();
    for (variant, warning) in warnings {
        match found.iter().position(|(known, ..)| known.message == warning.message) {
            Some(place) => found[place].2 += 1,
            None if found.len() < crate::base::limits::DIAGNOSTICS => found.push((warning, variant, 0)),
            None => {}
        }
    }
    let place = |(warning, first, others): (&Diagnostic, T, usize)| {
        let others = if others > 0 { format!(" (and {others} more)") } else { String::new() };
        placed(warning.clone(), &(name(first) + &others))
    };
    found.into_iter().map(place).collect()
}

/// The values that are numbers.
pub(super) fn sample(values: &[f64]) -> Sample {
    values.iter().copied().filter(|value| value.is_finite()).collect()
}

/// The second less the first, in the replications for which both have a number.
pub(super) fn paired(first: &[f64], second: &[f64]) -> Sample {
    first.iter().zip(second).map(|(first, second)| second - first).filter(|it| it.is_finite()).collect()
}

/// Shares the threads out among the items, and gives the results in their order. Once `watch` has broken off or a
/// result `is_last`, no further item begins, and those have `None`.
pub(super) fn each<T: Sync, R: Send>(
    items: &[T],
    options: &Options,
    watch: &(dyn Fn(f64) -> ControlFlow<()> + Sync),
    work: impl Fn(&T, &Options, &mut ItemWatch) -> R + Sync,
    is_last: impl Fn(&R) -> bool + Sync,
) -> Vec<Option<R>> {
    let threads = options.threads.unwrap_or_else(|| host::current().processors()).clamp(1, 256);
    let at_once = threads.min(items.len()).max(1);
    let options = Options { threads: Some(threads.div_ceil(at_once)), ..options.clone() };
    let (is_over, work_done) = (AtomicBool::new(false), AtomicU64::new(0));
    host::map(items, at_once, STACK_BYTES, |item| {
        let mut reported = 0;
        let mut report = |fraction: f64| {
            let more = ((fraction * WHOLE) as u64).saturating_sub(reported);
            reported += more;
            let flow = watch((work_done.fetch_add(more, Relaxed) + more) as f64 / WHOLE / items.len() as f64);
            is_over.fetch_or(flow.is_break(), Relaxed);
            flow
        };
        if is_over.load(Relaxed) || report(0.0).is_break() {
            return None;
        }
        let result = work(item, &options, &mut report);
        is_over.fetch_or(is_last(&result), Relaxed);
        Some(result)
    })
}
