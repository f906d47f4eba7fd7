//! The views of the blocks that estimate a mean. Each covers one edition.

use serde::{Deserialize, Serialize};

use super::recording::{Raw, Recording};
use crate::math::stats::{Batching, Estimate, Estimator, Sample, Trace, Truncation, quantile};
use crate::results::warmup::Cut;

/// How an interval is computed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Confidence {
    /// 0.05 for a 95% interval.
    pub alpha: f64,
    pub(crate) ar1: bool,
}

impl Recording {
    /// Whether there is a warm-up, and no run has got past it.
    fn ends_by(&self, warmup: f64) -> bool {
        warmup > 0.0 && self.counted().all(|run| run.end <= warmup)
    }

    fn samples(&self, input: usize) -> impl Iterator<Item = &Sample> + Clone {
        self.counted().map(move |run| &run.series[input].sample)
    }

    fn estimate(&self, input: usize, confidence: Confidence) -> Estimate {
        let mut estimate = Estimate::of(self.samples(input), confidence.alpha, confidence.ar1);
        estimate.is_unsettled = self.cut().is_unsettled;
        estimate.is_in_warmup = self.ends_by(self.cut().time);
        let mut filled = self.counted().map(|run| &run.series[input]).filter(|series| series.sample.count() > 0);
        match (filled.next().and_then(|series| series.pooled), filled.next()) {
            (Some(pooled), None) if !confidence.ar1 => estimate.pooled(pooled, confidence.alpha),
            _ => estimate,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StatisticsSettings {
    pub(crate) batching: Batching,
    /// MSER-5 chooses the warm-up.
    pub finds_warmup: bool,
    /// The block writes a warm-up, which wins over the model's.
    pub has_own_warmup: bool,
    pub confidence: Confidence,
}

impl StatisticsSettings {
    /// Its batching in runs with this warm-up of the model.
    pub(crate) fn batching_under(&self, cut: Cut) -> Batching {
        let own = self.batching;
        let (warmup, start) = match (self.has_own_warmup, own.by_time) {
            (true, _) => (own.warmup, 0.0),
            (false, true) => (cut.time, 0.0),
            (false, false) => (0.0, cut.time),
        };
        // A count covers as much time as it would have without the pilot runs.
        let scale = cut.period.filter(|_| own.estimator == Estimator::Increase && own.width.is_none()).map(|period| {
            let [asked, used] = if own.by_time { [own.warmup, warmup] } else { [0.0, start] };
            (period - asked) / (cut.lengthened.unwrap_or(period) - used)
        });
        Batching { warmup, start, scale: scale.filter(|scale| *scale > 0.0).unwrap_or(1.0), ..own }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StatisticsView {
    pub settings: StatisticsSettings,
    /// The one in effect: the model's, the block's own, or what MSER-5 has found at the edition's end.
    pub warmup: f64,
    pub recording: Recording,
}

impl StatisticsView {
    pub fn estimate(&self, input: usize) -> Estimate {
        let mut estimate = self.recording.estimate(input, self.settings.confidence);
        if self.settings.has_own_warmup {
            let by_time = self.settings.batching.by_time;
            estimate.is_in_warmup = if by_time { self.recording.ends_by(self.warmup) } else { self.warmup > 0.0 };
        }
        estimate
    }

    /// The estimate for each input, with its name.
    pub fn estimates(&self) -> impl Iterator<Item = (&str, Estimate)> {
        self.recording.inputs.iter().enumerate().map(|(input, name)| (name.as_str(), self.estimate(input)))
    }

    /// The means in the order of the replications; `None` for one without observations.
    pub fn replication_means(&self, input: usize) -> impl Iterator<Item = Option<f64>> {
        self.recording.samples(input).map(Sample::mean)
    }

    /// The duration that its counts are scaled to, if they are.
    pub fn scaled_to(&self) -> Option<f64> {
        let cut = self.recording.cut();
        cut.period.filter(|_| self.settings.batching_under(cut).scale != 1.0)
    }

    pub(crate) fn with_settings(&self, settings: StatisticsSettings) -> Result<Self, String> {
        if (StatisticsSettings { confidence: self.settings.confidence, ..settings }) == self.settings {
            return Ok(Self { settings, ..self.clone() });
        }
        Self::from_raw(&self.recording, settings)
    }

    pub(crate) fn from_raw(recording: &Recording, settings: StatisticsSettings) -> Result<Self, String> {
        recording.require_raw()?;
        let found = |input: usize| {
            let traces: Vec<&Trace> = recording.counted().map(|run| &run.series[input].trace).collect();
            let truncation = Truncation::of(&traces);
            if settings.batching.by_time { truncation.time } else { truncation.observations as f64 }
        };
        let mut revised = settings;
        if settings.finds_warmup {
            revised.batching.warmup = (0..recording.inputs.len()).map(found).fold(0.0, f64::max);
        }
        let batching = revised.batching_under(recording.cut());
        Ok(Self { settings, warmup: batching.warmup, recording: recording.rebatched(&batching)? })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SummarySettings {
    pub confidence: Confidence,
    pub(crate) quantile: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SummaryView {
    pub settings: SummarySettings,
    pub recording: Recording,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub estimate: Estimate,
    /// The number of values over all replications.
    pub values: u64,
    /// The quantile is NaN unless it was asked for and its values were kept.
    pub(crate) quantile: f64,
}

impl SummaryView {
    pub fn summary(&self) -> Summary {
        Summary {
            estimate: self.recording.estimate(0, self.settings.confidence),
            values: self.recording.samples(0).map(Sample::count).sum(),
            quantile: self
                .settings
                .quantile
                .and_then(|share| Some(quantile(&mut self.units()?, share)))
                .unwrap_or(f64::NAN),
        }
    }

    pub(crate) fn with_settings(&self, settings: SummarySettings) -> Result<Self, String> {
        let view = Self { settings, ..self.clone() };
        if view.lacks_values() && self.settings.quantile.is_none() {
            view.recording.require_raw()?;
        }
        Ok(view)
    }

    /// Whether a quantile is asked of more values than were kept.
    pub(super) fn lacks_values(&self) -> bool {
        self.settings.quantile.is_some() && self.units().is_none()
    }

    /// What the interval rests on.
    fn units(&self) -> Option<Vec<f64>> {
        let runs: Vec<_> = self.recording.counted().filter(|run| run.series[0].sample.count() > 0).collect();
        match runs[..] {
            [only] if only.raw == Raw::Whole => {
                Some(only.series[0].trace.observations().map(|record| record.value).collect())
            }
            [_] => None,
            _ => Some(self.recording.samples(0).filter_map(Sample::mean).collect()),
        }
    }
}

impl Summary {
    /// Mean, half-width, lower and upper limit, deviation, number of values and quantile.
    pub(crate) fn figures(&self) -> [f64; 7] {
        let Estimate { mean, half_width, deviation, .. } = self.estimate;
        [mean, half_width, mean - half_width, mean + half_width, deviation, self.values as f64, self.quantile]
    }
}
