//! How narrow the intervals have to be, and how many replications that takes.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::diagnostic::Diagnostic;
use crate::base::value::rounded;
use crate::math::stats::Estimate;
use crate::results::{EditionResult, StatisticsView, View};

/// With fewer replications, an interval is too often narrow by luck.
pub const LEAST_REPLICATIONS: u64 = 10;
/// Long runs need few replications, and their means are skewed: a lucky few would end the search too soon, and too low.
pub(crate) const LEAST_LONG_RUNS: u64 = 50;
pub const MOST_REPLICATIONS: u64 = 10_000;

/// The largest half-width that is good enough.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Precision {
    /// The half-width in percent of the mean.
    Percent(f64),
    Absolute(f64),
}

impl FromStr for Precision {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let percent = text.trim().strip_suffix('%');
        let number =
            percent.unwrap_or(text).trim().parse().ok().filter(|number: &f64| *number > 0.0 && number.is_finite());
        let number = number.ok_or("write a share of the mean such as 1%, or a half-width such as 0.5")?;
        Ok(if percent.is_some() { Self::Percent(number) } else { Self::Absolute(number) })
    }
}

impl fmt::Display for Precision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Percent(percent) => write!(f, "{percent}%"),
            Self::Absolute(half_width) => write!(f, "±{half_width}"),
        }
    }
}

impl Precision {
    /// How many times wider than wanted the interval is.
    pub(crate) fn excess(self, estimate: &Estimate) -> f64 {
        let wanted = match self {
            Self::Percent(percent) => estimate.mean.abs() * percent / 100.0,
            Self::Absolute(half_width) => half_width,
        };
        match estimate.half_width {
            0.0 => 0.0,
            half_width if half_width.is_nan() => f64::INFINITY,
            half_width => half_width / wanted,
        }
    }

    /// The interval that is furthest from narrow enough, with its name and excess. Inputs without data do not count.
    fn widest(self, edition: &EditionResult) -> Option<(String, Estimate, f64)> {
        let intervals = edition.blocks.iter().flat_map(|block| {
            let estimates = block.view.as_ref().map_or_else(Vec::new, estimates).into_iter().enumerate();
            estimates.map(|(input, estimate)| (format!("{}[{input}]", block.id), estimate, self.excess(&estimate)))
        });
        intervals
            .filter(|(_, estimate, excess)| estimate.mean.is_finite() && *excess > 1.0)
            .max_by(|a, b| a.2.total_cmp(&b.2))
    }

    pub fn is_reached(self, edition: &EditionResult) -> bool {
        !edition.cut.is_unsettled && self.widest(edition).is_none()
    }

    /// How many replications to have before looking again; `None` to stop. It rests on the results alone, so threads
    /// cannot change it.
    pub(crate) fn next_count(self, edition: &EditionResult) -> Option<u64> {
        let done = edition.replications as f64;
        // More runs that are too short would only narrow an interval round the wrong value.
        let can_help = edition.replications < MOST_REPLICATIONS && !edition.cut.is_unsettled;
        let (_, _, excess) = self.widest(edition).filter(|_| can_help)?;
        // A half-width shrinks with the root of the count, but an early one is too rough to go by for long.
        let wanted = (done * excess * excess).clamp(1.1 * done, 3.0 * done);
        Some((wanted.ceil() as u64).min(MOST_REPLICATIONS))
    }

    pub(crate) fn shortfall(self, edition: &EditionResult) -> Option<Diagnostic> {
        let (name, Estimate { mean, half_width, .. }, _) =
            self.widest(edition).filter(|_| !edition.cut.is_unsettled)?;
        let (done, mean, half_width) = (edition.replications, rounded(mean), rounded(half_width));
        let message =
            format!("the precision of {self} was not reached in {done} replications: {name} is {mean} ± {half_width}");
        Some(Diagnostic::warning(message).help(format!(
            "replications are added up to {MOST_REPLICATIONS}; lengthen the runs or ask for less, and for a mean near 0 \
             give a half-width rather than a share"
        )))
    }
}

fn estimates(view: &View) -> Vec<Estimate> {
    // Before the edition's end, the warm-up has not been looked for yet.
    let settled = match view {
        View::Statistics(view) if view.settings.finds_warmup => {
            StatisticsView::from_raw(&view.recording, view.settings).ok().map(View::Statistics)
        }
        _ => None,
    };
    settled.as_ref().unwrap_or(view).estimates().into_iter().map(|(_, estimate)| estimate).collect()
}
