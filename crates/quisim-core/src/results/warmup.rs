//! The model's one warm-up: what is asked for, and what an edition has used.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::value::{Datum, rounded};
use crate::declaration::Kind;
use crate::graph::{Attributes, Diagram};

/// Steering's `warmup`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Warmup {
    Time(f64),
    /// Pilot runs find it.
    Auto,
    /// Steering's formula gives it, before each edition.
    Formula,
}

impl Warmup {
    pub const AUTO: &str = Kind::AUTO;
    pub const NONE: Self = Self::Time(0.0);

    pub fn of(diagram: &Diagram) -> Self {
        match diagram.steering().map(|(_, steering)| steering.constant("warmup")) {
            Some(Datum::Text(word)) if *word == *Self::AUTO => Self::Auto,
            Some(Datum::Text(_)) => Self::Formula,
            Some(Datum::Number(time)) => Self::Time(time),
            _ => Self::NONE,
        }
    }
}

impl FromStr for Warmup {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let time = text.parse().ok().filter(|time| (0.0..f64::INFINITY).contains(time));
        let auto = text.eq_ignore_ascii_case(Self::AUTO).then_some(Self::Auto);
        time.map(Self::Time).or(auto).ok_or("write a time from 0 up, such as 480.5, or auto")
    }
}

/// The warm-up that holds in an edition's runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cut {
    /// Nothing counts before this time.
    pub time: f64,
    /// The pilot runs were too short to settle.
    pub is_unsettled: bool,
    /// The duration that was asked for, if pilot runs have chosen `time`. Counts are scaled to it, so that they do not
    /// depend on that choice.
    pub period: Option<f64>,
    /// The duration that the runs were given in its place, so as to settle.
    pub lengthened: Option<f64>,
}

/// What the pilot runs of `"auto"` have found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Finding {
    Settled,
    /// With the name of the measure that is furthest from it.
    Unsettled(String),
    /// The model has no long run, for this reason.
    NoLongRun(String),
}

impl Cut {
    /// Says which part of the runs the figures describe. `None` if that is all of it, as was asked.
    pub(crate) fn sentence(&self, finding: Option<&Finding>) -> Option<String> {
        let time = rounded(self.time);
        let lengthened = self.lengthened.zip(self.period).map(|(used, asked)| {
            format!(" The runs were lengthened from a duration of {} to {}.", rounded(asked), rounded(used))
        });
        let sentence = match finding {
            None if self.time == 0.0 => return None,
            None => format!("Warm-up: nothing counts before time {time}."),
            Some(Finding::NoLongRun(reason)) => {
                format!("Warm-up: \"auto\" cuts nothing, as {reason}. The figures describe one period from empty.")
            }
            Some(Finding::Settled) if self.time == 0.0 => "Warm-up: pilot runs found that none is needed.".to_owned(),
            Some(Finding::Settled) => format!("Warm-up: nothing counts before time {time}, as found in pilot runs."),
            Some(Finding::Unsettled(_)) => {
                format!("Warm-up: nothing counts before time {time}, but the runs are too short to settle.")
            }
        };
        Some(sentence + &lengthened.unwrap_or_default())
    }
}
