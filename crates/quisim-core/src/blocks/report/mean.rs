//! The estimate of a block that averages a formula of its own. To all who read it, it is a Statistics with one input.

use std::cell::RefCell;

use super::archive::{self, Archive, Clearing};
use crate::base::value::Value;
use crate::engine::{Input, Parts, Phase, Recorder, RunRecord, Sim, Stage};
use crate::math::stats::{Batcher, Batching, Estimator, Record, Sink, Trace};
use crate::results::{Confidence, Raw, Run, Series, StatisticsSettings, StatisticsView, View};

const LONGEST_NAME: usize = 40;

/// What a run's figure is made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Over {
    Entities,
    Time,
    /// One value, which counts even if the run ends within the warm-up.
    End,
}

#[derive(Clone)]
pub(super) struct Mean {
    over: Over,
    archive: Archive,
    /// `None` outside a run.
    batcher: RefCell<Option<Batcher>>,
}

/// A formula as the name of a row.
fn shortened(formula: &str) -> String {
    let words = formula.split_whitespace().collect::<Vec<_>>().join(" ");
    match words.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &words[..end]),
        None => words,
    }
}

impl Mean {
    pub fn new(parts: &Parts, over: Over, formula: &str) -> Self {
        let name = if over == Over::Time { format!("time average of {formula}") } else { formula.to_owned() };
        let archive = Archive::named(parts, Clearing::EACH_EDITION, [shortened(&name)].into());
        Self { over, archive, batcher: RefCell::default() }
    }

    fn settings(&self) -> StatisticsSettings {
        StatisticsSettings {
            batching: Batching::whole(if self.over == Over::Time { Estimator::TimeMean } else { Estimator::Mean }),
            finds_warmup: false,
            has_own_warmup: false,
            confidence: Confidence { alpha: 0.05, ar1: false },
        }
    }

    fn batching(&self, sim: &Sim) -> Batching {
        let settings = self.settings();
        if self.over == Over::End { settings.batching } else { settings.batching_under(sim.plan.get().cut) }
    }

    /// `help` is for runs that have had no value.
    pub fn stage(&self, sim: &Sim, stage: Stage, help: &str) {
        match stage {
            Stage::BeginEdition => self.archive.begin_edition(),
            Stage::Reset => {
                let is_run = sim.phase() == Phase::Starting;
                self.batcher.replace(is_run.then(|| Batcher::new(&self.batching(sim), f64::INFINITY)));
            }
            Stage::Summarise => self.archive.warn_of_empty_runs(sim, help),
            _ => {}
        }
    }

    /// NaN is no observation, and a level that does not count.
    #[inline]
    pub fn add(&self, sim: &Sim, value: f64) {
        match &mut *self.batcher.borrow_mut() {
            Some(batcher) if self.over == Over::Time => batcher.record(Record::level(sim.now(), value)),
            Some(batcher) if !value.is_nan() => batcher.observe(sim.now(), value),
            _ => {}
        }
    }

    fn run_so_far(&self, sim: &Sim) -> Option<Run> {
        let batches = self.batcher.borrow().as_ref()?.provisional(sim.now());
        Some(Run { series: vec![Series::of_batches(Trace::default(), batches)], ..archive::empty_run(sim, Raw::None) })
    }

    /// Of the run under way; NaN without a value.
    pub fn so_far(&self, sim: &Sim) -> f64 {
        self.run_so_far(sim).and_then(|run| run.series[0].sample.mean()).unwrap_or(f64::NAN)
    }
}

impl Recorder for Mean {
    fn take_record(&self, sim: &Sim) -> RunRecord {
        let run = self.run_so_far(sim).expect("a run starts before its record is taken");
        self.batcher.take();
        Box::new(run)
    }

    fn merge(&self, _: &Sim, _: u64, record: RunRecord) {
        self.archive.merge(archive::unpack(record));
    }

    fn view(&self, sim: &Sim) -> View {
        let recording = self.archive.with(self.run_so_far(sim));
        View::Statistics(StatisticsView { settings: self.settings(), warmup: self.batching(sim).warmup, recording })
    }
}

/// A block's facet, by way of its field `mean`.
macro_rules! records_mean {
    ($block:ty) => {
        impl Recorder for $block {
            fn take_record(&self, sim: &Sim) -> RunRecord {
                self.mean.take_record(sim)
            }

            fn merge(&self, sim: &Sim, replication: u64, record: RunRecord) {
                self.mean.merge(sim, replication, record);
            }

            fn view(&self, sim: &Sim) -> crate::results::View {
                self.mean.view(sim)
            }
        }
    };
}

pub(super) use records_mean;

/// The number in what a formula has given. A text or a list stops the run.
pub(super) fn number(sim: &Sim, input: &Input, value: Value) -> f64 {
    if value.is_opaque() {
        sim.reject(input, value, "a number or a truth value");
    }
    value.number()
}
