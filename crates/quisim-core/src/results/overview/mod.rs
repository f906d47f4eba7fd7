//! Figures for every Queue, Perform and Leave, without any wiring. Knows no engine.

mod gathered;
mod gauges;
mod percentile;

pub(crate) use gathered::{Gathered, RunFigures};
pub(crate) use gauges::{ExitGauge, LineGauge, Occupancy, ResourceGauge, ServerGauge};
use serde::{Deserialize, Serialize};

use crate::base::value::{Datum, rounded};
use crate::io::table::ResultTable;
use crate::math::stats::Estimate;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The wait that [`Figure::ServedWithin`] allows.
    pub served_within: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Figure {
    Length,
    Wait,
    Wait90,
    ServedWithin,
    GaveUp,
    Load,
    Working,
    Blocked,
    Halted,
    Idle,
    Throughput,
    Sojourn,
    Down,
}

impl Figure {
    /// In the JSON output.
    pub fn key(self) -> &'static str {
        match self {
            Self::Length => "length",
            Self::Wait => "wait",
            Self::Wait90 => "wait90",
            Self::ServedWithin => "servedWithin",
            Self::GaveUp => "gaveUp",
            Self::Load => "load",
            Self::Working => "working",
            Self::Blocked => "blocked",
            Self::Halted => "halted",
            Self::Idle => "idle",
            Self::Down => "down",
            Self::Throughput => "throughput",
            Self::Sojourn => "sojourn",
        }
    }

    pub fn label(self, settings: &Settings) -> String {
        match self {
            Self::Wait90 => "90th percentile of wait".to_owned(),
            Self::ServedWithin if settings.served_within == 0.0 => "served at once".to_owned(),
            Self::ServedWithin => format!("served within {}", rounded(settings.served_within)),
            Self::GaveUp => "gave up".to_owned(),
            other => other.key().to_owned(),
        }
    }

    /// Whether it runs from 0 to 1.
    pub fn is_share(self) -> bool {
        matches!(
            self,
            Self::ServedWithin | Self::GaveUp | Self::Working | Self::Blocked | Self::Halted | Self::Idle | Self::Down
        )
    }
}

/// A mean over the replications, with the half-width of its 95% interval. NaN where there is too little data.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub figure: Figure,
    pub mean: f64,
    pub half_width: f64,
    pub replications: u64,
    pub is_unsettled: bool,
}

impl Reading {
    pub fn estimate(&self) -> Estimate {
        Estimate { is_unsettled: self.is_unsettled, ..Estimate::new(self.mean, self.half_width, self.replications) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BlockOverview {
    pub block: usize,
    pub id: String,
    pub readings: Vec<Reading>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    pub settings: Settings,
    pub blocks: Vec<BlockOverview>,
}

impl BlockOverview {
    pub fn reading(&self, figure: Figure) -> Option<&Reading> {
        self.readings.iter().find(|reading| reading.figure == figure)
    }

    fn utilisation(&self) -> Option<f64> {
        let share = |figure| self.reading(figure).map_or(0.0, |reading| reading.mean);
        let in_use = Some(self.reading(Figure::Working)?.mean + share(Figure::Halted)).filter(|share| *share > 0.0)?;
        // A Perform's place is taken whenever its Resource's unit is, so a Resource wins what rounding leaves of a tie.
        let is_resource = self.reading(Figure::Wait).is_some();
        Some(in_use + share(Figure::Down) + if is_resource { 1e-9 } else { 0.0 })
    }
}

impl Overview {
    /// The Perform or Resource that spends the least of its time idle or blocked.
    pub fn bottleneck(&self) -> Option<&BlockOverview> {
        let servers = self.blocks.iter().rev().filter_map(|block| Some((block.utilisation()?, block)));
        servers.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, block)| block)
    }

    pub fn table(&self) -> ResultTable {
        let rows = self.blocks.iter().flat_map(|block| {
            block.readings.iter().map(|reading| {
                let names = [block.id.as_str(), &reading.figure.label(&self.settings)].map(Datum::from);
                let numbers = [reading.mean, reading.half_width, reading.replications as f64].map(Datum::from);
                names.into_iter().chain(numbers).collect()
            })
        });
        ResultTable::new("overview", ["block", "figure", "mean", "halfWidth", "replications"], rows.collect())
    }
}
