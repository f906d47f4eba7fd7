use serde::{Deserialize, Serialize};

use super::plots::{ChartView, EnsembleView, HistogramView, SearchView};
use super::recording::{MOST_RECORDS, Recording};
use super::statistics::{StatisticsView, SummaryView};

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
    pub fn recording(&self) -> Option<&Recording> {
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
        is_cut.then(|| format!("keeps at most {MOST_RECORDS} values, and lacks the later ones"))
    }
}
