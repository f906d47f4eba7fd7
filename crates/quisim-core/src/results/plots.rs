//! The views of the blocks that draw.

use serde::{Deserialize, Serialize};

use super::recording::Recording;
use crate::math::stats::{Batching, Buckets, Curve, Ensemble, Estimator, Log, Sink, Spread, Weigher};
use crate::script::library::Unit;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChartSettings {
    pub overlays_replications: bool,
    pub overlays_editions: bool,
    /// Whether x is the time. Otherwise it counts the points.
    pub has_time_axis: bool,
    pub log_scale: bool,
    pub same_scale: bool,
}

/// Each trace is a stair-step line that holds until its run's end. A NaN interrupts it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChartView {
    pub settings: ChartSettings,
    /// The limit on its points.
    pub(crate) most: usize,
    pub unit: Option<Unit>,
    pub recording: Recording,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HistogramSettings {
    pub by_time: bool,
    /// 0 leaves it to the data.
    pub(crate) buckets: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HistogramView {
    pub settings: HistogramSettings,
    /// The buckets for each input.
    pub buckets: Vec<Buckets>,
    pub recording: Recording,
}

impl HistogramView {
    pub(crate) fn with_settings(&self, settings: HistogramSettings) -> Result<Self, String> {
        if settings == self.settings {
            return Ok(self.clone());
        }
        self.recording.require_raw()?;
        let buckets = |input: usize| {
            let mut spread = Spread::default();
            for run in self.recording.all() {
                let mut weigher = Weigher::new(settings.by_time, run.cut.time);
                run.series[input].trace.iter().for_each(|record| weigher.record(*record));
                spread.merge(&weigher.spread(run.end));
            }
            spread.buckets(settings.buckets)
        };
        Ok(Self {
            settings,
            buckets: (0..self.buckets.len()).map(buckets).collect(),
            recording: self.recording.clone(),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct EnsembleSettings {
    pub by_time: bool,
    /// The width of a bucket, in time or in observations.
    pub width: Option<f64>,
    pub(crate) is_ragged: bool,
    pub(crate) half_window: usize,
    /// Whether x is the time. Otherwise buckets of observations are evenly spaced.
    pub has_time_axis: bool,
    pub shows_mser: bool,
    pub shows_raw: bool,
    pub log_scale: bool,
    pub same_scale: bool,
}

const SPANS_IN_A_RUN: usize = 100;

impl EnsembleSettings {
    /// How a run is cut into spans of time as it goes. `None` if the curve is made from the observations.
    pub(crate) fn batching(&self, duration: f64) -> Option<Batching> {
        let spans = Batching { width: self.width, count: SPANS_IN_A_RUN, ..Batching::whole(Estimator::TimeMean) };
        Some(spans).filter(|spans| self.by_time && !spans.needs_hindsight(duration))
    }
}

/// Covers one edition.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EnsembleView {
    pub settings: EnsembleSettings,
    pub unit: Option<Unit>,
    pub recording: Recording,
}

impl EnsembleView {
    /// Takes time in proportion to the observations.
    pub fn curve(&self, input: usize) -> Curve {
        let settings = &self.settings;
        let runs = self.recording.counted();
        let end = runs.clone().map(|run| run.end).fold(0.0, f64::max);
        let of_longest = Batching { width: Some(end / SPANS_IN_A_RUN as f64), ..Batching::whole(Estimator::TimeMean) };
        let mut ensemble = Ensemble::default();
        for run in runs {
            let series = &run.series[input];
            if settings.batching(run.duration).is_some() {
                ensemble.add_spans(&series.batches);
            } else if settings.by_time {
                ensemble.add_spans(&of_longest.replay(&series.trace, end, run.end).unwrap_or_default());
            } else {
                ensemble.add_observations(&series.trace, settings.width.unwrap_or(1.0) as usize);
            }
        }
        let evenly_over = (!settings.by_time && !settings.has_time_axis).then_some(end);
        ensemble.curve(settings.is_ragged, settings.half_window, evenly_over)
    }

    pub(crate) fn with_settings(&self, settings: EnsembleSettings) -> Result<Self, String> {
        let mut recording = self.recording.clone();
        if (settings.by_time, settings.width) != (self.settings.by_time, self.settings.width) {
            if self.settings.by_time {
                recording.require_raw()?;
            }
            // Any finite duration gives the same batching, and with an infinite one these batches go unused.
            if let Some(batching) = settings.batching(0.0) {
                recording = recording.rebatched(&batching)?;
            }
        }
        Ok(Self { settings, unit: self.unit, recording })
    }
}

/// One edition of a search.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    pub edition: u64,
    pub guess: f64,
    pub objective: f64,
    /// The best guess up to and including this one.
    pub(crate) best: f64,
}

/// The history of a BrentOptimize.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SearchView {
    pub log_scale: bool,
    pub trials: Log<Trial>,
}
