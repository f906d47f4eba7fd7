//! The figures that a block can have in the overview.

use serde::{Deserialize, Serialize};

use super::Declaration;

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
    Mean,
    P90,
}

impl Figure {
    pub const ALL: [Self; 15] = {
        use Figure::*;
        [
            Length,
            Load,
            Working,
            Blocked,
            Halted,
            Idle,
            Down,
            Wait,
            Wait90,
            ServedWithin,
            GaveUp,
            Throughput,
            Sojourn,
            Mean,
            P90,
        ]
    };

    /// Whether `groupBy` splits it in a type of block.
    pub fn is_split_in(self, declaration: &Declaration) -> bool {
        declaration.splits_figures && self != Self::Length
    }

    pub fn from_key(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|figure| figure.key() == key)
    }

    /// Its name in the JSON output.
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
            Self::Mean => "mean",
            Self::P90 => "p90",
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
