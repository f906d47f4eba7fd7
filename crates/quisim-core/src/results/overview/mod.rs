//! Figures for the blocks that hold, serve or count entities, without any wiring. Knows no engine.

mod class;
mod colours;
mod gathered;
mod gauges;
mod percentile;

use std::sync::Arc;

pub use class::Class;
pub(crate) use colours::Colours;
pub(crate) use gathered::{BlockFigures, Gathered, GroupFigures};
pub(crate) use gauges::{ExitGauge, LevelGauge, LineGauge, Occupancy, ResourceGauge, ServerGauge, ValueGauge};
use serde::{Deserialize, Serialize};

use crate::base::value::{Datum, rounded};
pub use crate::declaration::Figure;
use crate::graph::{Attributes, Structure};
use crate::io::table::ResultTable;
use crate::math::stats::Estimate;
use crate::script::library::Unit;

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
    /// What tables for the eye call it: by its label, if it has one.
    pub title: String,
    pub readings: Vec<Reading>,
    pub groups: Vec<GroupOverview>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroupOverview {
    pub class: Class,
    /// That of its entities, as a place among a theme's series.
    pub colour: usize,
    pub readings: Vec<Reading>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    pub settings: Settings,
    /// The entity attribute that the groups go by.
    pub group_by: Option<Arc<str>>,
    pub unit: Option<Unit>,
    pub blocks: Vec<BlockOverview>,
}

/// The first column has the block's id over the names of the rows.
pub struct Grid {
    pub titles: Vec<String>,
    /// With the colour of each group.
    pub rows: Vec<(Option<usize>, Vec<String>)>,
}

impl BlockOverview {
    pub fn reading(&self, figure: Figure) -> Option<&Reading> {
        self.readings.iter().find(|reading| reading.figure == figure)
    }

    /// Its readings, but for the shares that an unlimited capacity does not have, and the percentile of a condition.
    pub fn shown(&self) -> impl Iterator<Item = &Reading> {
        let has = |figure| self.reading(figure).is_some_and(|reading| reading.replications > 0);
        let (has_run, has_mean) = (has(Figure::Load), has(Figure::Mean));
        let is_moot = move |figure: Figure| has_run && figure.is_share() || has_mean && figure == Figure::P90;
        self.readings.iter().filter(move |it| it.replications > 0 || !is_moot(it.figure))
    }

    fn is_resource(&self) -> bool {
        self.reading(Figure::Working).is_some() && self.reading(Figure::Wait).is_some()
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
        Some(in_use + share(Figure::Down) + if self.is_resource() { 1e-9 } else { 0.0 })
    }
}

impl Overview {
    /// The Perform or Resource that spends the least of its time idle or blocked.
    pub fn bottleneck(&self) -> Option<&BlockOverview> {
        let servers = self.blocks.iter().rev().filter_map(|block| Some((block.utilisation()?, block)));
        servers.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, block)| block)
    }

    /// `place` follows "The bottleneck", as " in edition 2" does.
    pub fn bottleneck_sentence(&self, place: &str) -> Option<String> {
        let block = self.bottleneck()?;
        let mut sentence = format!("The bottleneck{place} is {}.", block.title);
        if block.is_resource() {
            let mean = |figure| block.reading(figure).map_or(f64::NAN, |reading| reading.mean);
            let percent = |figure| (100.0 * mean(figure)).round();
            sentence +=
                &format!(" It is the scarcest Resource: its units work {}% of the time", percent(Figure::Working));
            sentence.extend((percent(Figure::Down) > 0.0).then(|| format!(" and are down {}%", percent(Figure::Down))));
            sentence += ".";
        }
        Some(sentence)
    }

    /// A figure's label with its unit, for people to read.
    pub fn title(&self, figure: Figure) -> String {
        let label = figure.label(&self.settings);
        match (figure, self.unit.map(Unit::symbol)) {
            (Figure::Wait | Figure::Wait90 | Figure::Sojourn, Some(unit)) => format!("{label} ({unit})"),
            (Figure::Throughput, Some(unit)) => format!("{label} (per {unit})"),
            (Figure::ServedWithin, Some(unit)) if self.settings.served_within > 0.0 => format!("{label} {unit}"),
            _ => label,
        }
    }

    /// A block's figures with a row for each group. `cell` writes a reading.
    pub fn grid(&self, block: &BlockOverview, cell: impl Fn(&Reading) -> String) -> Grid {
        let attribute = self.group_by.as_deref().unwrap_or_default();
        let row = |name: String, colour, readings: &[Reading]| {
            let of = |all: &Reading| readings.iter().find(|it| it.figure == all.figure).map(&cell).unwrap_or_default();
            (colour, [name].into_iter().chain(block.shown().map(of)).collect())
        };
        let groups =
            block.groups.iter().map(|it| row(format!("{attribute} {}", it.class), Some(it.colour), &it.readings));
        // It stands right after the wait.
        let title = |it: &Reading| self.title(if it.figure == Figure::Wait90 { Figure::P90 } else { it.figure });
        Grid {
            titles: [block.title.clone()].into_iter().chain(block.shown().map(title)).collect(),
            rows: [row("all".to_owned(), None, &block.readings)].into_iter().chain(groups).collect(),
        }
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
