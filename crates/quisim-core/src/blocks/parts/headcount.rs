//! A number of entities that come about, or go on, at one instant.

use super::whole;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits::ENTITIES_AT_ONCE;
use crate::blocks::Check;
use crate::engine::{Input, Parts, Sim};
use crate::graph::Attributes;

#[derive(Clone)]
pub(crate) struct Headcount(Input);

impl Headcount {
    /// Whether a constant may be infinite is left to the attribute's kind.
    pub fn check(check: &mut Check, attribute: &str) {
        let count = check.block.number(attribute);
        if count.is_finite() && count > ENTITIES_AT_ONCE as f64 {
            let id = &check.block.id;
            let message = format!("{attribute} of {id} is past the limit of {ENTITIES_AT_ONCE} entities at once");
            check.report(attribute, Diagnostic::error(message).help("let one entity stand for many"));
        }
    }

    pub fn new(parts: &Parts, attribute: &str) -> Self {
        Self(parts.formula(attribute))
    }

    /// Rounded down, and at least 0. Past the limit it stops the run, and then gives 0.
    pub fn read(&self, sim: &Sim) -> usize {
        let count = whole(sim.read_number(&self.0).into());
        if count > ENTITIES_AT_ONCE as f64 {
            let wanted = format!("a number within the limit of {ENTITIES_AT_ONCE} entities at once");
            sim.reject(&self.0, count.into(), &wanted);
            return 0;
        }
        count as usize
    }
}
