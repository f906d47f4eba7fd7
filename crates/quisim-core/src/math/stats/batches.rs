//! Cuts the records of one run into a warm-up and batches, as they come.

use std::cell::Cell;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::log::Log;
use super::reducer::{Estimator, MOST_QUANTILE_VALUES, Reducer};
use super::trace::{Record, Sink, Trace};

/// The most batches for one input in one run.
pub(crate) const MOST_BATCHES: usize = 2_000_000;

/// How a run is cut, and what is computed of each part.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Batching {
    pub estimator: Estimator,
    /// Whether `warmup` and `width` are times. Otherwise they count observations.
    pub by_time: bool,
    pub warmup: f64,
    /// Where observations are counted: the time before which none counts. `warmup` is then 0.
    pub start: f64,
    /// What each batch's figure is multiplied by.
    pub scale: f64,
    /// Takes precedence over `count`.
    pub width: Option<f64>,
    pub count: usize,
}

impl Batching {
    /// The whole run as one batch.
    pub const fn whole(estimator: Estimator) -> Self {
        Self { estimator, by_time: true, warmup: 0.0, start: 0.0, scale: 1.0, width: None, count: 1 }
    }

    /// Whether the batches' width is known only once the run has ended, so that it takes [`Batching::replay`].
    pub fn needs_hindsight(&self, duration: f64) -> bool {
        self.width.is_none() && self.count > 1 && !(self.by_time && duration.is_finite())
    }

    /// The batches of a run that was to last for `duration` and ended at `end`.
    pub fn replay(&self, trace: &Trace, duration: f64, end: f64) -> Result<Log<Batch>, Overflow> {
        let mut batcher = match self.needs_hindsight(duration) {
            true if self.by_time => Batcher::new(self, end),
            true => {
                let counted = trace.observations().filter(|record| record.time() >= self.start);
                let kept = counted.count() as f64 - self.warmup.floor();
                Batcher { width: (kept / self.count as f64).floor().max(1.0), ..Batcher::new(self, duration) }.begun()
            }
            false => Batcher::new(self, duration),
        };
        trace.iter().for_each(|record| batcher.record(*record));
        batcher.finish(end);
        batcher.overflow.map_or(Ok(batcher.batches), Err)
    }
}

/// A batch that was not empty.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Batch {
    /// Counts the empty batches too.
    pub index: usize,
    pub start: f64,
    pub end: f64,
    pub value: f64,
}

/// A limit was passed, so there is no right answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Overflow {
    Batches,
    QuantileValues,
}

impl fmt::Display for Overflow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Batches => write!(f, "a run has more than {MOST_BATCHES} batches; make them wider"),
            Self::QuantileValues => write!(
                f,
                "a quantile is asked of more than {MOST_QUANTILE_VALUES} values; use more batches, or more and shorter runs"
            ),
        }
    }
}

/// Memory does not grow with the number of records, except for a quantile.
#[derive(Clone, Debug)]
pub(crate) struct Batcher {
    reducer: Reducer,
    observations: u64,
    /// The open batch ends at this time, or before the observation with this number.
    time_limit: f64,
    observation_limit: u64,
    /// The batch being filled; `None` during the warm-up.
    open: Option<usize>,
    opened_at: f64,
    by_time: bool,
    warmup: f64,
    start: f64,
    scale: f64,
    width: f64,
    /// No batch has this index or a higher one.
    count: usize,
    duration: f64,
    /// The starting level, where it stands in for observations that never come.
    fallback: Option<f64>,
    follows_level: bool,
    batches: Log<Batch>,
    overflow: Option<Overflow>,
}

impl Batcher {
    pub fn new(batching: &Batching, duration: f64) -> Self {
        let Batching { estimator, by_time, warmup, start, scale, width, count } = *batching;
        let (warmup, width, count) = match (by_time, width) {
            (true, Some(width)) => (warmup, width, usize::MAX),
            (true, None) => (warmup, (duration - warmup) / count as f64, count),
            (false, Some(width)) => (warmup.floor(), width.floor().max(1.0), usize::MAX),
            (false, None) => (warmup.floor(), f64::INFINITY, count),
        };
        let is_too_fine = by_time && duration.is_finite() && (duration - warmup) / width > MOST_BATCHES as f64 + 0.5;
        Self {
            reducer: Reducer::new(estimator),
            observations: 0,
            time_limit: f64::INFINITY,
            observation_limit: u64::MAX,
            open: (warmup == 0.0 && start == 0.0).then_some(0),
            opened_at: 0.0,
            by_time,
            warmup,
            start,
            scale,
            width,
            count,
            duration,
            fallback: None,
            follows_level: estimator.follows_level(),
            batches: Log::default(),
            overflow: is_too_fine.then_some(Overflow::Batches),
        }
        .begun()
    }

    fn begun(mut self) -> Self {
        self.set_limit();
        self
    }

    /// Where the open batch or the warm-up ends, as a time or a number of observations.
    fn boundary(&self) -> f64 {
        self.open.map_or(self.warmup, |index| self.warmup + (index + 1) as f64 * self.width)
    }

    /// Whether `time` is at `boundary` or beyond, allowing for the rounding of a multiple of the width.
    fn reaches(time: f64, boundary: f64) -> bool {
        time >= boundary * (1.0 - 8.0 * f64::EPSILON)
    }

    fn set_limit(&mut self) {
        let boundary = if self.overflow.is_some() { f64::INFINITY } else { self.boundary() };
        if self.by_time {
            // The last batch stays open for the values that are sent at the run's end.
            self.time_limit = if Self::reaches(boundary, self.duration) { f64::INFINITY } else { boundary };
        } else if self.open.is_none() && self.start > 0.0 {
            self.time_limit = self.start;
        } else {
            (self.time_limit, self.observation_limit) = (f64::INFINITY, boundary as u64);
        }
    }

    /// `value` is not NaN.
    #[inline]
    pub fn observe(&mut self, time: f64, value: f64) {
        if time >= self.time_limit || self.observations >= self.observation_limit {
            self.make_way(time);
        }
        self.observations += 1;
        self.reducer.observe(time, value);
    }

    #[cold]
    fn make_way(&mut self, time: f64) {
        if time >= self.time_limit { self.advance(time) } else { self.next_batch(time) }
    }

    #[cold]
    fn set_level(&mut self, record: Record) {
        self.advance(record.time());
        self.reducer.set_level(record.time(), record.value);
        if record.time() == 0.0 && self.warmup == 0.0 && self.start == 0.0 && !self.follows_level {
            self.fallback = Some(record.value).filter(|level| !level.is_nan());
        }
    }

    /// When the warm-up or the open batch ends, unless that is with the run.
    pub fn next_boundary(&self) -> Option<f64> {
        Some(self.time_limit).filter(|time| time.is_finite())
    }

    /// Closes the batches that end at `time` or before.
    pub fn advance(&mut self, time: f64) {
        while let Some(boundary) = self.next_boundary().filter(|boundary| *boundary <= time) {
            self.next_batch(boundary);
        }
    }

    fn next_batch(&mut self, time: f64) {
        self.close(time, usize::MAX);
        self.reducer.restart();
        if self.open.is_none() && self.start > 0.0 {
            self.observations = 0;
        }
        self.open = Some(self.open.map_or(0, |index| index + 1));
        self.opened_at = time;
        if self.open > Some(MOST_BATCHES) {
            self.overflow = Some(Overflow::Batches);
        }
        self.set_limit();
    }

    fn close(&mut self, end: f64, most_ranked: usize) {
        self.reducer.extend_to(end);
        let Some(index) = self.counted_batch() else { return };
        if self.reducer.has_overflowed() {
            self.overflow = Some(Overflow::QuantileValues);
        } else if let Some(value) = self.reducer.figure(most_ranked) {
            self.batches.push(Batch { index, start: self.opened_at, end, value: value * self.scale });
        }
    }

    /// Ends the run. An incomplete last batch counts only if it is the only one.
    pub fn finish(&mut self, end: f64) {
        self.advance(end);
        let is_complete = if self.by_time {
            Self::reaches(end, self.boundary())
        } else {
            self.observations >= self.observation_limit
        };
        if is_complete || self.open == Some(0) {
            self.close(end, usize::MAX);
        }
        self.fall_back(end);
        (self.time_limit, self.observation_limit) = (f64::INFINITY, u64::MAX);
    }

    fn fall_back(&mut self, end: f64) {
        if let Some(value) = self.fallback.take().filter(|_| self.observations == 0) {
            let end = if self.by_time { end.min(self.width) } else { end };
            self.batches.push(Batch { index: 0, start: 0.0, end, value });
        }
    }

    /// The batches so far with the open one, for a look at a run in progress. That takes little time, since an open
    /// batch's quantile is taken from a sample of its values.
    pub fn provisional(&self, now: f64) -> Log<Batch> {
        const MOST_RANKED: usize = 20_000;
        let mut copy = self.clone();
        copy.advance(now);
        copy.close(now, MOST_RANKED);
        copy.fall_back(now);
        copy.batches
    }

    pub fn batches(&self) -> &Log<Batch> {
        &self.batches
    }

    /// The open batch, unless it is past the last that was asked for.
    fn counted_batch(&self) -> Option<usize> {
        self.open.filter(|index| *index < self.count)
    }

    pub fn overflow(&self) -> Option<Overflow> {
        let is_open = self.counted_batch().is_some();
        self.overflow.or((is_open && self.reducer.has_overflowed()).then_some(Overflow::QuantileValues))
    }
}

impl Sink for Batcher {
    #[inline]
    fn record(&mut self, record: Record) {
        if record.is_observation() { self.observe(record.time(), record.value) } else { self.set_level(record) }
    }

    fn observe_all(&mut self, records: &[Cell<Record>]) {
        let observations = self.observations + records.len() as u64;
        if records.last().is_some_and(|last| last.get().time() < self.time_limit)
            && observations <= self.observation_limit
        {
            self.observations = observations;
            self.reducer.observe_all(records);
        } else {
            records.iter().for_each(|record| self.record(record.get()));
        }
    }
}

#[cfg(test)]
mod tests;
