//! What an optimisation is asked.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::wording::listed;
use crate::experiment::study::Variation;
use crate::results::precision::Precision;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Goal {
    pub variations: Vec<Variation>,
    /// The name of a figure.
    pub objective: String,
    pub maximizes: bool,
    pub constraints: Vec<Constraint>,
    /// Formulas of the attributes, which a design has to make true to be run at all.
    pub requirements: Vec<String>,
    /// The most replications, of all designs together.
    pub budget: u64,
    /// The difference in the objective that is too small to matter.
    pub tolerance: Precision,
}

/// `FIGURE<=VALUE` or `FIGURE>=VALUE`, of the figure's mean.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Constraint {
    pub figure: String,
    pub is_upper: bool,
    pub limit: f64,
}

impl Goal {
    pub const BUDGET: u64 = 20_000;
    pub const BUDGETS: std::ops::RangeInclusive<u64> = 100..=10_000_000;
    const PERCENT: f64 = 1.0;
    pub const TOLERANCE: Precision = Precision::Percent(Self::PERCENT);

    /// A number that is lower for the better objective.
    pub fn loss(&self, objective: f64) -> f64 {
        if self.maximizes { -objective } else { objective }
    }

    /// How many designs there are, before the requirements.
    pub fn space(&self) -> f64 {
        self.variations.iter().map(|variation| variation.values.len() as f64).product()
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.variations.iter().map(Variation::name)
    }

    /// How near to its limit, in percent, a figure may count either way.
    pub(super) fn limit_percent(&self) -> f64 {
        if let Precision::Percent(percent) = self.tolerance { percent } else { Self::PERCENT }
    }

    pub fn question(&self) -> String {
        let conditions: Vec<String> =
            self.constraints.iter().map(ToString::to_string).chain(self.requirements.clone()).collect();
        let conditions = if conditions.is_empty() { String::new() } else { format!(", with {}", listed(&conditions)) };
        let (names, end) =
            (listed(&self.names().collect::<Vec<_>>()), if self.maximizes { "highest" } else { "lowest" });
        format!("Which choice of {names} gives the {end} {}{conditions}?", self.objective)
    }
}

impl Constraint {
    /// How far a value lies beyond the limit; 0 or less if it keeps it.
    pub fn excess(&self, value: f64) -> f64 {
        if self.is_upper { value - self.limit } else { self.limit - value }
    }

    /// The same as a share of the limit.
    pub(super) fn relative_excess(&self, value: f64) -> f64 {
        self.excess(value) / if self.limit == 0.0 { 1.0 } else { self.limit.abs() }
    }

    pub fn written(&self) -> String {
        format!("{}{}{}", self.figure, if self.is_upper { "<=" } else { ">=" }, self.limit)
    }
}

impl FromStr for Constraint {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = |(sign, is_upper): (&str, bool)| {
            let (figure, limit) = text.split_once(sign)?;
            let (limit, scale) = limit.trim().strip_suffix('%').map_or((limit, 1.0), |percent| (percent, 100.0));
            let limit = limit.trim().parse().ok().filter(|limit: &f64| limit.is_finite())? / scale;
            Some(Self { figure: figure.trim().to_owned(), is_upper, limit })
        };
        let signs = [("<=", true), ("≤", true), (">=", false), ("≥", false)];
        signs
            .into_iter()
            .find_map(read)
            .ok_or("write FIGURE<=VALUE or FIGURE>=VALUE in quotes, such as 'line.wait<=1.5'")
    }
}

impl fmt::Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.figure, if self.is_upper { "≤" } else { "≥" }, self.limit)
    }
}
