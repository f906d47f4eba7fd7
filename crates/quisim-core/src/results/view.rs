use serde::{Deserialize, Serialize};

use super::plots::{ChartView, EnsembleView, HistogramView, SearchView};
use super::recording::{MOST_RECORDS, Recording};
use super::statistics::{Confidence, StatisticsView, SummaryView};
use crate::math::stats::Estimate;

/// What a report block shows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum View {
    Statistics(StatisticsView),
    Summary(SummaryView),
    Chart(ChartView),
    Histogram(HistogramView),
    Report(Recording),
    Ensemble(EnsembleView),
    Search(SearchView),
}

impl View {
    pub(crate) fn recording(&self) -> Option<&Recording> {
        match self {
            Self::Statistics(StatisticsView { recording, .. })
            | Self::Summary(SummaryView { recording, .. })
            | Self::Chart(ChartView { recording, .. })
            | Self::Histogram(HistogramView { recording, .. })
            | Self::Report(recording)
            | Self::Ensemble(EnsembleView { recording, .. }) => Some(recording),
            Self::Search(_) => None,
        }
    }

    /// Each input's name and its mean with its interval. Empty for a view that estimates nothing.
    pub fn estimates(&self) -> Vec<(&str, Estimate)> {
        match self {
            Self::Statistics(view) => view.estimates().collect(),
            Self::Summary(view) => {
                view.recording.inputs.iter().map(|name| (&**name, view.summary().estimate)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether it describes the long run by runs that were too short to settle.
    pub fn is_unsettled(&self) -> bool {
        let is_averaged = matches!(self, Self::Statistics(_) | Self::Summary(_) | Self::Histogram(_));
        is_averaged && self.recording().is_some_and(|recording| recording.cut().is_unsettled)
    }

    /// The confidence of the intervals in [`View::estimates`].
    pub fn confidence(&self) -> Option<Confidence> {
        match self {
            Self::Statistics(view) => Some(view.settings.confidence),
            Self::Summary(view) => Some(view.settings.confidence),
            _ => None,
        }
    }

    pub(super) fn recording_mut(&mut self) -> Option<&mut Recording> {
        match self {
            Self::Statistics(StatisticsView { recording, .. })
            | Self::Summary(SummaryView { recording, .. })
            | Self::Chart(ChartView { recording, .. })
            | Self::Histogram(HistogramView { recording, .. })
            | Self::Report(recording)
            | Self::Ensemble(EnsembleView { recording, .. }) => Some(recording),
            Self::Search(_) => None,
        }
    }

    /// What the view leaves out, in words that follow the block's id.
    pub fn omission(&self) -> Option<String> {
        let is_cut = match self {
            Self::Chart(ChartView { recording, .. }) | Self::Report(recording) => recording.is_cut(),
            Self::Ensemble(view) => {
                view.recording.is_cut()
                    && view.recording.all().any(|run| view.settings.batching(run.duration).is_none())
            }
            Self::Summary(view) => view.recording.is_cut() && view.lacks_values(),
            Self::Histogram(view) if view.buckets.iter().any(|buckets| buckets.has_infinite) => {
                return Some("leaves out infinite values".to_owned());
            }
            _ => false,
        };
        let most = if let Self::Chart(view) = self { view.most } else { MOST_RECORDS };
        is_cut.then(|| format!("keeps at most {most} values, and lacks the later ones"))
    }
}
