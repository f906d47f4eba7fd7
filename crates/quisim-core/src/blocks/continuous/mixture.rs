//! The components of a Stock or a Flow.

use std::collections::HashSet;

use crate::base::diagnostic::Diagnostic;
use crate::blocks::Check;
use crate::declaration::{Attribute, Kind};
use crate::graph::Attributes;

pub(super) const COMPONENTS: Attribute =
    Attribute::text("components", Kind::Labels, "", "The names of what it is a mixture of, for FRACTION.");

pub(super) fn check(check: &mut Check) {
    let (id, names, shares) = (&check.block.id, check.block.list("components"), check.block.numbers("shares"));
    let (attribute, message, help) = if names.len() != shares.len() {
        let message = format!("{id} has {} components and {} shares", names.len(), shares.len());
        ("shares", message, "give each component one share")
    } else if names.iter().collect::<HashSet<_>>().len() < names.len() {
        ("components", format!("the components of {id} have a name twice"), "merge the two")
    } else if shares.iter().any(|&share| share < 0.0) || shares.iter().sum::<f64>() > 1.0 + 1e-6 {
        let help = "write each as a number from 0 to 1; together they may be at most 1";
        ("shares", format!("the shares of {id} are no parts of a whole"), help)
    } else {
        return;
    };
    check.report(attribute, Diagnostic::error(message).help(help));
}
