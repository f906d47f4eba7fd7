//! Figures for the blocks that hold, serve or count entities, without any wiring. Knows no engine.

mod class;
mod gathered;
mod gauges;
mod percentile;

use std::sync::Arc;

pub use class::Class;
pub(crate) use gathered::{BlockFigures, Gathered, GroupFigures};
pub(crate) use gauges::{ExitGauge, LevelGauge, LineGauge, Occupancy, ResourceGauge, ServerGauge, ValueGauge};
use serde::{Deserialize, Serialize};

use crate::base::value::{Datum, rounded};
pub use crate::declaration::Figure;
use crate::graph::{Attributes, Structure};
use crate::io::table::ResultTable;
use crate::math::stats::Estimate;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The wait that [`Figure::ServedWithin`] allows.
    pub served_within: f64,
}

impl Settings {
    /// As the model's Steering has them.
    pub fn of(model: &Structure) -> Self {
        Self { served_within: model.steering().map_or(0.0, |(_, steering)| steering.number("servedWithin")) }
    }
}

impl Figure {
    pub fn label(self, settings: &Settings) -> String {
        match self {
            Self::Wait90 => "90th percentile of wait".to_owned(),
            Self::ServedWithin if settings.served_within == 0.0 => "served at once".to_owned(),
            Self::ServedWithin => format!("served within {}", rounded(settings.served_within)),
            Self::P90 => "90th percentile".to_owned(),
            Self::GaveUp => "gave up".to_owned(),
            other => other.key().to_owned(),
        }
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
    pub groups: Vec<GroupOverview>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroupOverview {
    pub class: Class,
    pub readings: Vec<Reading>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    pub settings: Settings,
    /// The entity attribute that the groups go by.
    pub group_by: Option<Arc<str>>,
    pub blocks: Vec<BlockOverview>,
}

impl BlockOverview {
    pub fn reading(&self, figure: Figure) -> Option<&Reading> {
        self.readings.iter().find(|reading| reading.figure == figure)
    }

    /// The readings of all entities, and then those of each group.
    pub fn parts(&self) -> impl Iterator<Item = (Option<&Class>, &[Reading])> {
        let groups = self.groups.iter().map(|group| (Some(&group.class), &group.readings[..]));
        [(None, &self.readings[..])].into_iter().chain(groups)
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

    /// With `groupBy` it has a last column for the group, which is empty in the rows of all entities.
    pub fn table(&self) -> ResultTable {
        let mut rows = Vec::new();
        for block in &self.blocks {
            for (class, readings) in block.parts() {
                rows.extend(readings.iter().map(|reading| {
                    let names = [block.id.as_str(), &reading.figure.label(&self.settings)].map(Datum::from);
                    let numbers = [reading.mean, reading.half_width, reading.replications as f64].map(Datum::from);
                    let group = self.group_by.as_ref().map(|_| class.map(Class::datum).unwrap_or_default());
                    names.into_iter().chain(numbers).chain(group).collect()
                }));
            }
        }
        let columns = ["block", "figure", "mean", "halfWidth", "replications"].into_iter();
        ResultTable::new("overview", columns.chain(self.group_by.as_ref().map(|_| "group")), rows)
    }
}
