//! The kinds of study as one: what is asked, and what the terminal, the window and the report show of the answer.

use serde::{Deserialize, Serialize};

use super::optimize::{Goal, Optimization, Optimized};
use super::{Compared, Comparison, Ranked, Sensitivity, Shard, Sweep, Swept, Variation, Watch};
use crate::base::diagnostic::Diagnostic;
use crate::base::wording::listed;
use crate::engine::options::Options;
use crate::io::table::ResultTable;
use crate::model::Model;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Question {
    Sweep(Vec<Variation>),
    Scenarios,
    Sensitivity(Sensitivity),
    Best(Goal),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Answer {
    Swept(Swept),
    Compared(Compared),
    Ranked(Ranked),
    Optimized(Box<Optimized>),
}

impl Question {
    pub fn answer(&self, model: &Model, options: &Options, watch: &Watch) -> Result<Answer, Diagnostic> {
        Ok(match self {
            Self::Sweep(variations) => {
                let sweep = Sweep::new(model, options, variations.clone())?;
                let mut swept = sweep.run(Shard::WHOLE, watch)?;
                swept.warnings.splice(..0, sweep.warnings);
                Answer::Swept(swept)
            }
            Self::Scenarios => Answer::Compared(Comparison::of_scenarios(model, options)?.run(watch)?),
            Self::Sensitivity(sensitivity) => Answer::Ranked(sensitivity.run(model, options, watch)?),
            Self::Best(goal) => Answer::Optimized(Optimization::new(model, options, goal.clone())?.run(watch)?.into()),
        })
    }
}

impl Answer {
    pub fn question(&self) -> String {
        match self {
            Self::Swept(swept) => format!("How do the results change with {}?", listed(&swept.varied)),
            Self::Compared(Compared { base, description, alternatives, .. }) => {
                let others: Vec<String> =
                    alternatives.iter().map(|it| format!("{} ({})", it.name, it.description)).collect();
                format!("What changes from {base} ({description}) to {}?", listed(&others))
            }
            Self::Ranked(ranked) => format!("What matters most for {}?", ranked.figure),
            Self::Optimized(optimized) => optimized.goal.question(),
        }
    }

    /// Paragraphs in plain words, the weightiest first.
    pub fn conclusion(&self) -> Vec<String> {
        match self {
            Self::Swept(swept) => swept.conclusion(),
            Self::Compared(compared) => compared.conclusion(),
            Self::Ranked(ranked) => ranked.conclusion(),
            Self::Optimized(optimized) => optimized.conclusion(),
        }
    }

    /// For the eye.
    pub fn tables(&self) -> Vec<ResultTable> {
        match self {
            Self::Swept(swept) => swept.by_input().iter().map(|points| swept.table_of(points)).collect(),
            Self::Compared(compared) => vec![compared.side_by_side()],
            Self::Ranked(ranked) => vec![ranked.ranking()],
            Self::Optimized(optimized) => vec![optimized.shortlist()],
        }
    }

    /// For a spreadsheet, at full precision.
    pub fn table(&self) -> ResultTable {
        match self {
            Self::Swept(swept) => swept.table(),
            Self::Compared(compared) => compared.table(),
            Self::Ranked(ranked) => ranked.table(),
            Self::Optimized(optimized) => optimized.table(),
        }
    }

    /// Sentences on how the figures came about.
    pub fn method(&self) -> Vec<String> {
        let paired = |pairs: u64| {
            format!(
                "Each difference is taken replication by replication, over {pairs} pairs on common random numbers. \
                 Its interval holds by itself, so among many some will exclude 0 by chance."
            )
        };
        let (first, basis) = match self {
            Self::Swept(swept) => ("All combinations run on common random numbers.".to_owned(), &swept.basis),
            Self::Compared(compared) => {
                let differences = compared.alternatives.iter().flat_map(|it| &it.differences);
                (paired(differences.map(|(_, it)| it.test.difference.units).max().unwrap_or(0)), &compared.basis)
            }
            Self::Ranked(ranked) => (paired(ranked.base.units), &ranked.basis),
            Self::Optimized(optimized) => (optimized.method(), &optimized.basis),
        };
        [first]
            .into_iter()
            .chain(basis.iter().cloned())
            .chain(self.seed().map(|seed| format!("Seed {seed}.")))
            .collect()
    }

    /// `None` where the study has varied it, or was stopped before a run had one.
    pub fn seed(&self) -> Option<u64> {
        let seed = match self {
            Self::Swept(swept) => swept.seed?,
            Self::Compared(compared) => compared.seed,
            Self::Ranked(ranked) => ranked.seed,
            Self::Optimized(optimized) => optimized.seed,
        };
        (seed > 0).then_some(seed)
    }

    pub fn is_partial(&self) -> bool {
        match self {
            Self::Swept(swept) => swept.is_partial,
            Self::Compared(compared) => compared.is_partial,
            Self::Ranked(ranked) => ranked.is_partial,
            Self::Optimized(optimized) => optimized.is_partial(),
        }
    }

    pub fn warnings(&self) -> &[Diagnostic] {
        match self {
            Self::Swept(swept) => &swept.warnings,
            Self::Compared(compared) => &compared.warnings,
            Self::Ranked(ranked) => &ranked.warnings,
            Self::Optimized(optimized) => &optimized.warnings,
        }
    }

    pub fn warnings_mut(&mut self) -> &mut Vec<Diagnostic> {
        match self {
            Self::Swept(swept) => &mut swept.warnings,
            Self::Compared(compared) => &mut compared.warnings,
            Self::Ranked(ranked) => &mut ranked.warnings,
            Self::Optimized(optimized) => &mut optimized.warnings,
        }
    }
}
