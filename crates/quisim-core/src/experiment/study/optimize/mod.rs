//! Finds the best design despite the noise, in three steps.
//!
//! 1. `search` tries every design, or with too many of them descends from several starts.
//! 2. `screening` gives more runs to those that may still be the best, and draws up a shortlist.
//! 3. `selection` runs the shortlist on fresh seeds, since the runs that made a design look good also flatter it.
//!
//! Replications come in batches. A batch has the same random numbers for every design, and each decision rests on whole
//! batches, so neither threads nor timing bear on the result.

mod designs;
mod goal;
mod optimized;
mod requirement;
mod screening;
mod search;
mod selection;
#[cfg(test)]
mod tests;

pub use goal::{Constraint, Goal};
pub use optimized::{Candidate, Ending, Optimized, Standing};

use self::designs::Designs;
use self::requirement::Requirement;
use super::response::{self, Response};
use super::{Watch, comparison_options, variation};
use crate::base::diagnostic::Diagnostic;
use crate::engine::options::Options;
use crate::model::Model;
use crate::results::precision::Precision;

const MOST_VARIATIONS: usize = 30;
const MOST_CONDITIONS: usize = 30;

pub struct Optimization {
    model: Model,
    options: Options,
    goal: Goal,
    /// The objective, and then the figure of each constraint.
    responses: Vec<Response>,
    requirements: Vec<Requirement>,
    /// What the best design's figures have to rest on and reach, as far as the budget goes.
    replications: u64,
    precision: Option<Precision>,
    warnings: Vec<Diagnostic>,
}

impl Optimization {
    pub fn new(model: &Model, options: &Options, goal: Goal) -> Result<Self, Diagnostic> {
        let refusal = |cause: String, help: &str| Err(Diagnostic::error(cause).help(help));
        if goal.variations.is_empty() {
            return refusal("nothing is varied".to_owned(), "choose an attribute and its values");
        } else if goal.variations.len() > MOST_VARIATIONS {
            return refusal(
                format!("more than {MOST_VARIATIONS} attributes are varied"),
                "find what matters most, and vary that",
            );
        } else if goal.constraints.len() + goal.requirements.len() > MOST_CONDITIONS {
            return refusal(
                format!("there are more than {MOST_CONDITIONS} constraints and requirements"),
                "join some of them",
            );
        } else if !Goal::BUDGETS.contains(&goal.budget) {
            let help = format!("allow {} to {} runs", Goal::BUDGETS.start(), Goal::BUDGETS.end());
            return refusal(format!("a budget of {} runs is out of range", goal.budget), &help);
        }
        let diagram = model.diagram();
        let figures = [&goal.objective].into_iter().chain(goal.constraints.iter().map(|it| &it.figure));
        let responses = figures.map(|name| Response::named(diagram, name)).collect::<Result<Vec<_>, _>>()?;
        let mut warnings = variation::check(model, options, &goal.variations)?;
        warnings.extend(super::shared_stream(model.draft()));
        let requirements = goal.requirements.iter().map(|formula| Requirement::new(formula, diagram, &goal.variations));
        let requirements = requirements.collect::<Result<_, _>>()?;
        let mut options = response::measuring(&responses, diagram, &comparison_options(&[diagram], options));
        let (replications, precision) = (options.replications.unwrap_or(0), options.precision.take());
        Ok(Self { model: model.clone(), options, goal, responses, requirements, replications, precision, warnings })
    }

    /// A design whose run fails is ruled out. The failure is that of the first one, if none could be run.
    pub fn run(&self, watch: &Watch) -> Result<Optimized, Diagnostic> {
        let mut designs = Designs::new(self, watch);
        let mut exploration = search::explore(&mut designs)?;
        // Where every design is overloaded, as a line that is never starved is, that is what the model is about.
        if designs.usable().next().is_none() && designs.all.iter().any(|design| design.overload > 0.0) {
            designs.allows_overload = true;
            exploration = search::explore(&mut designs)?;
        }
        if let Some(failure) = designs.sole_failure() {
            return Err(failure);
        }
        let shortlist = screening::shortlist(&designs, &exploration.pool);
        let selection = selection::select(&mut designs, shortlist);
        Ok(Optimized::new(&designs, &exploration, &selection))
    }
}
