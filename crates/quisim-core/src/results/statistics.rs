//! The views of the blocks that estimate a mean. Each covers one edition.

use serde::{Deserialize, Serialize};

use super::recording::{Raw, Recording};
use crate::stats::{Batching, Estimate, Sample, Trace, Truncation, quantile};

/// How an interval is computed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Confidence {
    /// 0.05 for a 95% interval.
    pub alpha: f64,
    pub(crate) ar1: bool,
}

impl Recording {
    fn samples(&self, input: usize) -> impl Iterator<Item = &Sample> + Clone {
        self.counted().map(move |run| &run.series[input].sample)
    }

    fn estimate(&self, input: usize, confidence: Confidence) -> Estimate {
        Estimate::of(self.samples(input), confidence.alpha, confidence.ar1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StatisticsSettings {
    pub(crate) batching: Batching,
    /// MSER-5 chooses the warm-up.
    pub finds_warmup: bool,
    pub confidence: Confidence,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StatisticsView {
    pub settings: StatisticsSettings,
    /// The one in effect: that of the settings, or what MSER-5 has found at the edition's end.
    pub warmup: f64,
    pub recording: Recording,
}

impl StatisticsView {
    pub fn estimate(&self, input: usize) -> Estimate {
        self.recording.estimate(input, self.settings.confidence)
    }

    /// For each input, with its name.
    pub fn estimates(&self) -> impl Iterator<Item = (&str, Estimate)> {
        self.recording.inputs.iter().enumerate().map(|(input, name)| (name.as_str(), self.estimate(input)))
    }

    /// In the order of the replications; `None` for one without observations.
    pub fn replication_means(&self, input: usize) -> impl Iterator<Item = Option<f64>> {
        self.recording.samples(input).map(Sample::mean)
    }

    pub(crate) fn with_settings(&self, settings: StatisticsSettings) -> Result<Self, String> {
        if (settings.batching, settings.finds_warmup) == (self.settings.batching, self.settings.finds_warmup) {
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
        let warmup = match settings.finds_warmup {
            true => (0..recording.inputs.len()).map(found).fold(0.0, f64::max),
            false => settings.batching.warmup,
        };
        Ok(Self { settings, warmup, recording: recording.rebatched(&Batching { warmup, ..settings.batching })? })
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
    /// Over all replications.
    pub values: u64,
    /// NaN unless it was asked for and its values were kept.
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
