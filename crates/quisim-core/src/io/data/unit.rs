//! The units of time that data and models count in.

use serde::{Deserialize, Serialize};

use super::timestamp::{DAY, HOUR};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unit {
    Second,
    Minute,
    Hour,
    Day,
}

impl Unit {
    pub const ALL: [Self; 4] = [Self::Second, Self::Minute, Self::Hour, Self::Day];

    pub fn plural(self) -> &'static str {
        ["seconds", "minutes", "hours", "days"][self as usize]
    }

    pub fn symbol(self) -> &'static str {
        ["s", "min", "h", "d"][self as usize]
    }

    pub fn seconds(self) -> f64 {
        [1.0, 60.0, HOUR, DAY][self as usize]
    }

    /// Reads a unit's name or short form. A bare `m` is left out, as it may mean metres.
    pub(super) fn named(word: &str) -> Option<Self> {
        Some(match &*word.to_lowercase() {
            "s" | "sec" | "secs" | "sek" | "second" | "seconds" => Self::Second,
            "min" | "mins" | "minute" | "minutes" => Self::Minute,
            "h" | "hr" | "hrs" | "std" | "hour" | "hours" => Self::Hour,
            "d" | "day" | "days" => Self::Day,
            _ => return None,
        })
    }

    pub(crate) fn convert(self, values: &mut [f64], wanted: Self) {
        if self != wanted {
            values.iter_mut().for_each(|value| *value = *value * self.seconds() / wanted.seconds());
        }
    }
}
