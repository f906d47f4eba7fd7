//! What a report block has taken down, run by run.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::value::Datum;
use crate::math::stats::{Batch, Batching, Log, Pooled, Pooler, Sample, Trace};
use crate::results::warmup::Cut;

/// The most observations that one block keeps.
pub(crate) const MOST_RECORDS: usize = 10_000_000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Recording {
    /// Each input's name, after what is wired to it.
    pub inputs: Arc<[String]>,
    /// The runs that have ended, in their order.
    pub runs: Log<Arc<Run>>,
    /// The one under way.
    pub current: Option<Arc<Run>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub edition: u64,
    pub replication: u64,
    /// The duration as planned; it may be infinite.
    pub duration: f64,
    /// The time that it has reached.
    pub end: f64,
    /// The model's warm-up.
    pub cut: Cut,
    pub raw: Raw,
    /// A series for each input, except in a Report.
    pub series: Vec<Series>,
    /// Only a Report has rows.
    pub rows: Log<ReportRow>,
}

/// How much of a run's observations is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Raw {
    /// No result needs them, and nobody asked for them or the budget had no room.
    None,
    /// The block needs them, and has reached its limit.
    Cut,
    Whole,
}

/// One input in one run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Series {
    pub trace: Trace,
    pub(crate) batches: Log<Batch>,
    /// The batches' values; in a SummaryStatistics, the observations.
    pub sample: Sample,
    /// The pooled batches, if the values of the sample are correlated.
    pub(crate) pooled: Option<Pooled>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReportRow {
    pub input: usize,
    pub time: f64,
    pub value: Datum,
}

impl Series {
    pub(crate) fn of_batches(trace: Trace, batches: Log<Batch>) -> Self {
        let values = Self::of_values(&batches.iter().map(|batch| batch.value).collect(), trace);
        Self { batches, ..values }
    }

    pub(crate) fn of_values(pooler: &Pooler, trace: Trace) -> Self {
        Self { trace, batches: Log::default(), sample: pooler.values, pooled: pooler.pooled() }
    }
}

impl Run {
    pub(crate) fn records(&self) -> usize {
        self.rows.len() + self.series.iter().map(|series| series.trace.len()).sum::<usize>()
    }

    pub(crate) fn drop_records(&mut self, raw: Raw) {
        self.raw = raw;
        self.rows = Log::default();
        self.series.iter_mut().for_each(|series| series.trace = Trace::default());
    }

    pub(crate) fn rebatched(&self, batching: &Batching) -> Result<Self, String> {
        let series = self.series.iter().map(|series| {
            let batches = batching.replay(&series.trace, self.duration, self.end).map_err(|limit| limit.to_string())?;
            Ok(Series::of_batches(series.trace.clone(), batches))
        });
        Ok(Self { series: series.collect::<Result<_, String>>()?, rows: Log::default(), ..*self })
    }
}

impl Recording {
    /// The runs that have ended, and then the one under way.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = &Arc<Run>> + Clone {
        self.runs.iter().chain(&self.current)
    }

    /// The runs that estimates rest on. One under way would bias them, so it counts only while it is the first.
    pub fn counted(&self) -> impl Iterator<Item = &Arc<Run>> + Clone {
        self.runs.iter().chain(self.current.as_ref().filter(|_| self.runs.is_empty()))
    }

    /// The model's warm-up in the latest run.
    pub(crate) fn cut(&self) -> Cut {
        self.all().next_back().map(|run| run.cut).unwrap_or_default()
    }

    pub(crate) fn is_cut(&self) -> bool {
        self.all().any(|run| run.raw == Raw::Cut)
    }

    pub(super) fn require_raw(&self) -> Result<(), String> {
        match self.all().find(|run| run.raw != Raw::Whole).map(|run| run.raw) {
            None => Ok(()),
            Some(Raw::Cut) => Err(format!("the block keeps only {MOST_RECORDS} observations, and there were more")),
            Some(_) => Err("the observations were not kept".to_owned()),
        }
    }

    pub(super) fn rebatched(&self, batching: &Batching) -> Result<Self, String> {
        self.require_raw()?;
        let rebatch = |run: &Arc<Run>| run.rebatched(batching).map(Arc::new);
        Ok(Self {
            inputs: self.inputs.clone(),
            runs: self.runs.iter().map(rebatch).collect::<Result<_, _>>()?,
            current: self.current.as_ref().map(rebatch).transpose()?,
        })
    }
}
